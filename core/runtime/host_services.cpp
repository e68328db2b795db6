#include "host_services.hpp"

#include <algorithm>

namespace kith {
namespace {

kith_status run_tasks(const kith_host* host, std::uint64_t tasks, kith_task run, void* data) {
  kith_error ignored;
  return guarded(&ignored, [&] {
    parallel_for(HostServices::of(host).resources(), tasks,
                 [&](std::uint64_t task, unsigned worker) { run(data, task, worker); });
  });
}

std::int32_t is_cancelled(const kith_host* host) { return HostServices::of(host).resources().cancelled() ? 1 : 0; }

const void* find_extension(const kith_host* /*host*/, const char* id) {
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
