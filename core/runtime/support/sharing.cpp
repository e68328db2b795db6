#include "sharing.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <chrono>
#include <numeric>
#include <utility>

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

// While it lives, should_stop asks it on this thread. A plugin's poll does not say which task it comes from.
class TaskWatch {
 public:
  explicit TaskWatch(std::function<bool()> wants_stop) : wants_stop_(std::move(wants_stop)) {}
  TaskWatch(const TaskWatch&) = delete;
  TaskWatch& operator=(const TaskWatch&) = delete;
  ~TaskWatch() { current = outer_; }

  static bool wants_stop() { return current != nullptr && current->wants_stop_(); }

 private:
  static inline thread_local const TaskWatch* current = nullptr;

  std::function<bool()> wants_stop_;
  const TaskWatch* outer_ = std::exchange(current, this);
};

}  // namespace

bool should_stop(const Resources& resources) { return resources.cancelled() || TaskWatch::wants_stop(); }

void forecast_if_long(const Allowance& allowed, const std::string& work, double seconds, const char* roughly) {
  if (seconds < long_work_seconds || !allowed.resources.forecast) return;
  allowed.resources.forecast(
      fmt::format("{} takes {} {} and {}", work, roughly, rough_time(seconds), rough_size(allowed.bytes)));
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
  // A few slow tasks show only the least that the work will take.
  const auto forecast_if_due = [&] {
    if (!resources.forecast || allowed.forecast_made) return;
    const double seconds = seconds_since(allowed.start);
    if (done >= 8 && seconds >= 1) {
      allowed.forecast_made = true;
      forecast_if_long(allowed, work, seconds / (allowed.before + allowed.part * share_done()));
    } else if (seconds >= 3 && !std::exchange(allowed.bound_given, true)) {
      const double begun = std::min(1.0, static_cast<double>(done + resources.threads) / static_cast<double>(own));
      forecast_if_long(allowed, work, seconds / (allowed.before + allowed.part * begun), "at least");
    }
  };
  const auto has_sampled_enough = [&](double seconds) {
    return resources.rehearsal != nullptr && seconds_since(start) > seconds;
  };
  parallel_for(resources, own, [&](std::uint64_t turn, unsigned worker) {
    if (has_sampled_enough(done >= 8 ? Rehearsal::longest_loop : Rehearsal::longest_task)) return;
    const TaskWatch watch([&] {
      if (worker == 0) forecast_if_due();
      return has_sampled_enough(Rehearsal::longest_task);
    });
    try {
      body((turn + 1) * step % own * members + member, worker);
    } catch (const Error& error) {
      if (error.status() != KITH_CANCELLED || !has_sampled_enough(Rehearsal::longest_task)) throw;
    }
    ++done;
    if (worker != 0) return;
    if (resources.progress) resources.progress(allowed.before + allowed.part * share_done());
    forecast_if_due();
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
