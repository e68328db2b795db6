#include "host_services.hpp"

namespace kith {
namespace {

const Resources& resources_of(const kith_host* host) { return *static_cast<const Resources*>(host->host_data); }

kith_status run_tasks(const kith_host* host, std::uint64_t tasks, kith_task run, void* data) {
  kith_error ignored;
  return guarded(&ignored, [&] {
    parallel_for(resources_of(host), tasks, [&](std::uint64_t task, unsigned worker) { run(data, task, worker); });
  });
}

}  // namespace

HostServices::HostServices(Resources resources, std::uint64_t seed)
    : resources_(std::move(resources)),
      host_{
          .size = sizeof(kith_host),
          .threads = resources_.threads,
          .vector_bits = resources_.vector_bits,
          .memory = resources_.memory,
          .seed = seed,
          .parallel_for = run_tasks,
          .cancelled = [](const kith_host* host) { return static_cast<std::int32_t>(resources_of(host).cancelled()); },
          .extension = [](const kith_host* /*host*/, const char* /*id*/) -> const void* { return nullptr; },
          .host_data = &resources_} {}

}  // namespace kith
