#include "checks.hpp"

#include <kith/runtime/errors.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace kith::conformance {
namespace {

// An open end is approached, and an endless one is taken far enough to show what a user might type.
std::vector<double> ends_of(const kith_parameter& range) {
  std::vector<double> ends;
  if (range.type == KITH_CHOICE) {
    while (ends.size() < words(range.choices, "|").size()) ends.push_back(static_cast<double>(ends.size()));
    return ends;
  }
  constexpr double far = 100;
  const double margin = range.type == KITH_INTEGER ? 1 : 1e-6 * std::min(range.maximum - range.minimum, 1.0);
  const double low = range.minimum + ((range.open_bounds & KITH_ABOVE_MINIMUM) != 0 ? margin : 0);
  const double high = range.maximum - ((range.open_bounds & KITH_BELOW_MAXIMUM) != 0 ? margin : 0);
  return {std::isfinite(low) ? low : std::min(high, 0.0) - far, std::isfinite(high) ? high : std::max(low, 0.0) + far};
}

}  // namespace

std::vector<Values> ends_of_ranges(const Plugin& plugin) {
  const Values defaults = plugin.defaults();
  std::vector<Values> points;
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    for (const double end : ends_of(plugin.parameters()[i].abi)) {
      Values point = defaults;
      point[i] = end;
      if (!error_from([&] { plugin.check(point); })) points.push_back(point);
    }
  }
  return points;
}

void at_ends_of_ranges(const Plugin& plugin, const std::function<void(const Values&)>& test) {
  const std::vector<Values> points = ends_of_ranges(plugin);
  if (points.empty())
    throw Skipped{plugin.parameters().empty() ? "it has no parameters" : "it refuses the ends of its ranges"};
  for (const Values& point : points) unless_declined([&] { test(point); });
}

std::string with_point(const Plugin& plugin, const Values& values) {
  const std::string described = plugin.describe(values);
  return described.empty() ? "" : " with " + described;
}

bool unless_declined(const std::function<void()>& body) {
  try {
    body();
    return true;
  } catch (const Error& error) {
    if (error.status() != KITH_UNDEFINED && error.status() != KITH_NO_MEMORY) throw;
    return false;
  }
}

double seconds_for(const std::function<void()>& body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace kith::conformance
