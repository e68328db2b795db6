#include <kith/runtime/control_group.hpp>
#include <kith/runtime/text.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace kith {
namespace {

// Empty if there is no such file. Every command waits for these, and a stream would take longer.
std::string small_file(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  std::array<char, 8192> bytes;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t count = read(descriptor, bytes.data(), bytes.size());
  close(descriptor);
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

// 0 for "max" and -1, which mean no limit.
double number_in(const std::string& text, std::size_t place = 0) {
  const std::vector<std::string_view> all = words(text);
  return place < all.size() ? std::max(parse_number(all[place]).value_or(0), 0.0) : 0;
}

}  // namespace

ControlGroupLimits control_group_limits(const std::filesystem::path& root) {
  ControlGroupLimits limits;
  const auto limit_memory = [&](double bytes) {
    if (bytes > 0 && bytes < 1e18)
      limits.memory = std::min(limits.memory.value_or(UINT64_MAX), static_cast<std::uint64_t>(bytes));
  };
  const auto limit_processors = [&](double quota, double period) {
    if (quota > 0 && period > 0)
      limits.processors = std::min(limits.processors.value_or(quota / period), quota / period);
  };
  const std::string groups = small_file(root / "proc/self/cgroup");
  // Each line is number:controllers:path, and version 2 names no controllers.
  for (const std::string_view line : words(groups, "\n")) {
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    if (second == std::string_view::npos) continue;
    const std::string_view named = line.substr(first, second - first);
    const auto has = [&](std::string_view controller) { return std::ranges::count(words(named, ","), controller) > 0; };
    if (!named.empty() && !has("memory") && !has("cpu")) continue;
    // In a container, the group itself may be mounted as the top.
    for (auto group = std::filesystem::path(line.substr(second + 1)).relative_path();; group = group.parent_path()) {
      const std::filesystem::path folder = root / "sys/fs/cgroup" / named / group;
      if (named.empty()) {
        for (const char* const file : {"memory.max", "memory.high"}) limit_memory(number_in(small_file(folder / file)));
        const std::string quota = small_file(folder / "cpu.max");
        limit_processors(number_in(quota), number_in(quota, 1));
      }
      if (has("memory")) limit_memory(number_in(small_file(folder / "memory.limit_in_bytes")));
      if (has("cpu"))
        limit_processors(number_in(small_file(folder / "cpu.cfs_quota_us")),
                         number_in(small_file(folder / "cpu.cfs_period_us")));
      if (group.empty()) break;
    }
  }
  return limits;
}

}  // namespace kith
