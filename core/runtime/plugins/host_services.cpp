#include "host_services.hpp"

#include <kith/runtime/errors.hpp>

#include <algorithm>
#include <cstring>

#include "support/current_call.hpp"

namespace kith {
namespace {

kith_status run_tasks(const kith_host* host, std::uint64_t tasks, kith_task run, void* data) {
  const std::optional<Error> error = error_from([&] {
    parallel_for(HostServices::of(host).resources(), tasks,
                 [&](std::uint64_t task, unsigned worker) { run(data, task, worker); });
  });
  return error ? error->status() : KITH_OK;
}

std::int32_t is_cancelled(const kith_host* host) {
  bool stop = true;  // if the forecast's listener throws
  error_from([&] { stop = CurrentCall::wants_stop(HostServices::of(host).resources()); });
  return stop ? 1 : 0;
}

}  // namespace

HostServices::HostServices(const Plugin& plugin, Resources resources, std::uint64_t seed,
                           const kith_other_indices* other_indices, const HostServices* caller)
    : plugin_(plugin),
      other_indices_(other_indices),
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
            .host_data = this},
      budget_(resources_) {
  if (resources_.threads == 0) throw invalid("Resources::threads is 0; give at least 1, or leave the default");
}

kith_status HostServices::announce(const kith_host* host, const kith_plan* given, kith_error* error) {
  return guarded(error, [&] {
    kith_plan plan{};
    std::memcpy(&plan, given, std::min<std::size_t>(given->size, sizeof plan));
    const Job job = of(host).budget_.reserve(of(host).resources_, plan.bytes, plan.scratch_bytes, plan.what);
    const unsigned threads = job.resources().threads;
    job.executor().note_plan(plan, threads);
    job.forecast_if_long(plan.what, plan.seconds / threads);
    job.forecast_if_long(plan.what, plan.worst_seconds / threads, "at worst", plan.worst_bytes);
  });
}

const void* HostServices::find_extension(const kith_host* host, const char* id) {
  static constexpr kith_planning planning{sizeof planning, announce};
  if (std::string_view(id) == KITH_PLANNING) return &planning;
  return std::string_view(id) == KITH_OTHER_INDICES ? of(host).other_indices_ : nullptr;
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
