#include "sharing.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <chrono>
#include <numeric>

namespace kith {
namespace {

struct AnotherFailed : Error {
  AnotherFailed() : Error(KITH_FAILED, "another process failed") {}
};

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// A member that has failed makes this call too, wherever the others have got to.
bool any_failed(const Team& team, bool failed) {
  std::uint64_t failures = failed ? 1 : 0;
  team.sum({&failures, 1});
  return failures > 0;
}

// Steps of about the golden section visit every number below `count` once, and spread evenly all the way.
std::uint64_t scattering_step(std::uint64_t count) {
  auto step = static_cast<std::uint64_t>(0.618 * static_cast<double>(count));
  while (std::gcd(step, count) > 1) ++step;
  return step;
}

}  // namespace

void forecast_if_long(const Allowance& allowed, const std::string& work, double seconds) {
  if (seconds < long_work_seconds || !allowed.resources.forecast) return;
  allowed.resources.forecast(
      fmt::format("{} takes about {} and {}", work, rough_time(seconds), rough_size(allowed.bytes)));
}

void share_out(const Allowance& allowed, const char* work, std::uint64_t tasks,
               const std::function<void(std::uint64_t, unsigned)>& body) {
  const Resources& resources = allowed.resources;
  const std::uint64_t member = resources.team == nullptr ? 0 : resources.team->member;
  const std::uint64_t members = resources.team == nullptr ? 1 : resources.team->size;
  const std::uint64_t own = (tasks + members - 1 - member) / members;
  if (own == 0) return;
  const std::uint64_t step = scattering_step(own);
  const auto start = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> done = 0;
  const auto share_done = [&] { return static_cast<double>(done) / static_cast<double>(own); };
  parallel_for(resources, own, [&](std::uint64_t turn, unsigned worker) {
    if (resources.rehearsal != nullptr && done >= 8 && seconds_since(start) > Rehearsal::longest_loop) return;
    body((turn + 1) * step % own * members + member, worker);
    ++done;
    if (worker != 0) return;
    const double of_all = allowed.before + allowed.part * share_done();
    if (resources.progress) resources.progress(of_all);
    if (!resources.forecast || allowed.forecast_made || done < 8 || seconds_since(allowed.start) < 1) return;
    allowed.forecast_made = true;
    forecast_if_long(allowed, work, seconds_since(allowed.start) / of_all);
  });
  if (resources.rehearsal != nullptr)
    resources.rehearsal->skipped_seconds += seconds_since(start) * (1 / share_done() - 1);
}

void sum_over_team(const Resources& resources, std::span<std::uint64_t> counts) {
  if (resources.team == nullptr) return;
  if (any_failed(*resources.team, false)) throw AnotherFailed();
  resources.team->sum(counts);
}

void together_or_alone(const Resources& resources, const std::function<void(const Resources&)>& work) {
  if (resources.team == nullptr) return work(resources);
  try {
    work(resources);
    if (!any_failed(*resources.team, false)) return;
  } catch (const AnotherFailed&) {
    // The roll has been called already.
  } catch (const std::exception&) {
    any_failed(*resources.team, true);
  }
  Resources alone = resources;
  alone.team = nullptr;
  work(alone);
}

}  // namespace kith
