#include <kith/detail/simd.hpp>
#include <kith/runtime/control_group.hpp>
#include <kith/runtime/resources.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace kith {
namespace {

const ControlGroupLimits& own_limits() {
  static const ControlGroupLimits limits = control_group_limits();
  return limits;
}

}  // namespace

unsigned available_threads() {
  cpu_set_t allowed;
  const double processors = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                ? CPU_COUNT(&allowed)
                                : std::max(1U, std::thread::hardware_concurrency());
  return static_cast<unsigned>(std::min(processors, std::ceil(own_limits().processors.value_or(processors))));
}

std::uint64_t available_memory() {
  static const auto total = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(total, own_limits().memory.value_or(total)) / 5 * 4;
}

unsigned available_vector_bits() { return Simd::available().bits; }

std::uint64_t parse_bytes(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = trimmed(lower);
  const double base = rest.ends_with("ib") ? 1024 : 1000;
  rest.remove_suffix(rest.ends_with("ib") ? 2 : rest.ends_with('b') ? 1 : 0);
  const std::size_t power = rest.empty() ? 0 : std::string_view("kmgt").find(rest.back()) + 1;
  rest.remove_suffix(power == 0 ? 0 : 1);
  const double bytes = parse_number(trimmed(rest)).value_or(0) * std::pow(base, power);
  if (bytes < 1 || bytes > 1e18) throw invalid(fmt::format("{} is not a size; write it as 500M or 2G", quote(text)));
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace kith
