// Memory budgets, estimates and cancellation.
#include <kith/io/read.hpp>
#include <kith/runtime.hpp>
#include <kith/runtime/control_group.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <numbers>
#include <thread>

#include "support/folder.hpp"
#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("the limits of a control group are found, in either version and at any depth") {
  const Folder folder;
  CHECK_FALSE(control_group_limits(folder / "none").memory);
  folder.write("two/proc/self/cgroup", "0::/slurm/job/step\n");
  folder.write("two/sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
  folder.write("two/sys/fs/cgroup/slurm/job/memory.max", "2000000000\n");
  folder.write("two/sys/fs/cgroup/slurm/memory.max", "9000000000\n");
  folder.write("two/sys/fs/cgroup/slurm/job/step/cpu.max", "max 100000\n");
  folder.write("two/sys/fs/cgroup/slurm/cpu.max", "150000 100000\n");
  CHECK(control_group_limits(folder / "two").memory == 2'000'000'000);
  CHECK(control_group_limits(folder / "two").processors == 1.5);
  folder.write("one/proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/id\n3:memory:/docker/id\n0::/\n");
  folder.write("one/sys/fs/cgroup/memory/memory.limit_in_bytes", "500000000\n");
  folder.write("one/sys/fs/cgroup/memory/docker/memory.limit_in_bytes", "9223372036854771712\n");
  folder.write("one/sys/fs/cgroup/cpu,cpuacct/docker/id/cpu.cfs_quota_us", "400000\n");
  folder.write("one/sys/fs/cgroup/cpu,cpuacct/docker/id/cpu.cfs_period_us", "100000\n");
  CHECK(control_group_limits(folder / "one").memory == 500'000'000);
  CHECK(control_group_limits(folder / "one").processors == 4);
}

TEST_CASE("long names count against the budget") {
  const Folder folder;
  std::string rows;
  for (int x = 0; x < 3000; ++x) rows += fmt::format("{:x<3000},{:x<3000}\n", x, x + 1);
  const std::filesystem::path path = folder.write("net", rows);
  CHECK(error_of([&] { read_network(path, {}, {.memory = 20'000'000}); }) == Has{"not enough memory"});
  CHECK(read_network(path, {}, {.memory = 60'000'000}).network.edges.size() == 3000);
}

TEST_CASE("the spectral radius of a long path is exact") {
  constexpr Node nodes = 40'000;
  Pairs links;
  for (Node x = 1; x < nodes; ++x) links.push_back({x - 1, x});
  const Network path = network_from(nodes, links);
  const double beta = 0.5 / (2 * std::cos(std::numbers::pi / (nodes + 1)));
  CHECK(Predictor(path, "katz").score({0, 2}) ==
        near(Predictor(path, "katz beta=" + format_number(beta)).score({0, 2})));
}

TEST_CASE("long work stops soon after it is cancelled") {
  const Network network = generate("ba nodes=150000 links=6");
  for (const char* const index : {"rwr", "ch length=3", "lw k=100"}) {
    std::atomic<bool> cancel = false;
    const std::jthread user([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
      cancel = true;
    });
    // Any of these would take hours, or more memory than there is.
    const Resources resources{.memory = 1'000'000'000'000, .cancel = &cancel};
    CHECK(error_of([&] { Predictor(network, index, {.resources = resources}).top(10); }) == "interrupted");
  }
}
