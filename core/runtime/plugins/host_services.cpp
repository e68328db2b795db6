#include "host_services.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstring>

namespace kith {
namespace {

kith_status run_tasks(const kith_host* host, std::uint64_t tasks, kith_task run, void* data) {
  kith_error ignored;
  return guarded(&ignored, [&] {
    parallel_for(HostServices::of(host).resources(), tasks,
                 [&](std::uint64_t task, unsigned worker) { run(data, task, worker); });
  });
}

std::int32_t is_cancelled(const kith_host* host) {
  bool stop = true;  // if the forecast's listener throws
  kith_error ignored;
  guarded(&ignored, [&] { stop = should_stop(HostServices::of(host).resources()); });
  return stop ? 1 : 0;
}

kith_status announce_plan(const kith_host* host, const kith_plan* plan, kith_error* error) {
  return guarded(error, [&] {
    kith_plan whole{};
    std::memcpy(&whole, plan, std::min<std::size_t>(plan->size, sizeof whole));
    HostServices::of(host).announce(whole);
  });
}

const void* find_extension(const kith_host* /*host*/, const char* id) {
  static constexpr kith_planning planning{sizeof planning, announce_plan};
  if (std::string_view(id) == KITH_PLANNING) return &planning;
  return std::string_view(id) == KITH_OTHER_INDICES ? other_indices() : nullptr;
}

}  // namespace

HostServices::HostServices(const Plugin& plugin, Resources resources, std::uint64_t seed, const HostServices* caller)
    : plugin_(plugin),
      caller_(caller),
      resources_(std::move(resources)),
      host_{.size = sizeof(kith_host),
            .threads = resources_.threads,
            .vector_bits = resources_.vector_bits,
            .memory = resources_.memory,
            .seed = seed,
            .parallel_for = run_tasks,
            .cancelled = is_cancelled,
            .extension = find_extension,
            .host_data = this} {
  if (resources_.threads == 0) throw invalid("Resources::threads is 0; give at least 1, or leave the default");
}

void HostServices::announce(const kith_plan& plan) const {
  const std::lock_guard lock(mutex_);
  const Allowance allowed = allow(plan.bytes, plan.scratch_bytes, plan.what);
#ifdef __GLIBC__
  // The heap keeps what earlier work has freed, which must not add to work that takes much of the budget.
  if (plan.bytes > std::max(1e7, static_cast<double>(resources_.memory) / 8)) malloc_trim(0);
#endif
  bytes_ += plan.bytes;
  scratch_bytes_ += plan.scratch_bytes;
  const double threads = allowed.resources.threads;
  if (Rehearsal* const rehearsal = resources_.rehearsal;
      rehearsal != nullptr && plan.seconds / threads > Rehearsal::longest_preparation) {
    const double listed_seconds = rehearsal->listed_pairs * plan.pair_seconds;
    rehearsal->skipped_seconds += (plan.seconds + (listed_seconds > 0 ? listed_seconds : plan.row_seconds)) / threads;
    rehearsal->cut_short = true;
    throw cancellation();
  }
  forecast_if_long(allowed, plan.what, plan.seconds / threads);
  forecast_if_long({allowed.resources, allowed.bytes + plan.worst_bytes}, plan.what, plan.worst_seconds / threads,
                   "at worst");
}

Allowance HostServices::allow(double bytes, double thread_bytes, const std::string& what) const {
  const std::lock_guard lock(mutex_);
  bytes += bytes_;
  thread_bytes += scratch_bytes_;
  require_memory(bytes + thread_bytes, resources_.memory, what);
  const double fitting = (static_cast<double>(resources_.memory) - bytes) / std::max(thread_bytes, 1.0);
  const auto threads = static_cast<unsigned>(std::clamp<double>(fitting, 1, resources_.threads));
  Allowance allowed{resources_.with_threads(threads), bytes + threads * thread_bytes};
  if (resources_.rehearsal != nullptr)
    resources_.rehearsal->bytes = std::max(resources_.rehearsal->bytes, allowed.bytes);
  return allowed;
}

void HostServices::note_call(const Plugin& callee) const {
  std::string route = callee.name();
  for (const HostServices* host = this; host != nullptr; host = host->caller_) {
    route.insert(0, host->plugin_.name() + " calls ");
    if (host->plugin_.name() == callee.name()) throw invalid(route + ", and no index may reach itself");
    const std::lock_guard lock(host->mutex_);
    if (std::ranges::count(host->reached_, &callee) == 0) host->reached_.push_back(&callee);
  }
}

std::vector<const Plugin*> HostServices::reached() const {
  const std::lock_guard lock(mutex_);
  std::vector<const Plugin*> plugins = reached_;
  std::ranges::sort(plugins, {}, &Plugin::name);
  return plugins;
}

}  // namespace kith
