#include "axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith::report {
namespace {

// 1, 2 or 5 times a power of ten, which parts the span into about five.
double round_step(double span) {
  const double rough = span / 6;
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  const double factor = rough / power;
  return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

}  // namespace

double Axis::share(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Axis round_axis(std::string title, double low, double high) {
  constexpr double largest = 1e300;  // so that the span is finite
  low = std::clamp(low, -largest, largest);
  high = std::clamp(high, -largest, largest);
  if (const double size = std::max(std::abs(low), std::abs(high)); !(high - low > 1e-7 * size + 1 / largest)) {
    high = size < 1e-200 ? 1 : high;
    low -= size / 10;
  }
  const double step = round_step(high - low);
  const double first = std::floor(low / step + 1e-9);
  const int steps = static_cast<int>(std::ceil(high / step - 1e-9) - first);
  Axis axis{std::move(title), first * step, (first + steps) * step};
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  for (int i = 0; i <= steps; ++i) {
    const double value = (first + i) * step + 0.0;
    const bool plain = decimals <= 7 && std::abs(value) < 1e7;
    axis.ticks.push_back({value, plain ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.8g}", value)});
  }
  return axis;
}

Axis decades_axis(const std::string& title, double low) {
  Axis axis{title + " (log scale)", 1, 1, true};
  for (int power = static_cast<int>(std::floor(std::log10(std::clamp(low, lowest_decade, 0.5)))); power <= 0; ++power)
    axis.ticks.push_back({std::pow(10.0, power), fmt::format("{:g}", std::pow(10.0, power))});
  axis.low = axis.ticks[0].value;
  return axis;
}

Axis sweep_axis(std::string title, std::span<const double> values) {
  constexpr std::size_t most_ticks = 15;
  const double low = values.front();
  const double high = values.back();
  const bool logarithmic = low > 0 && high >= 16 * low && values[values.size() / 2] < 0.26 * high;
  if (!logarithmic && values.size() > most_ticks) return round_axis(std::move(title), low, high);
  Axis axis{std::move(title), low, high, logarithmic};
  if (logarithmic) {
    axis.title += " (log scale)";
    axis.low /= std::pow(high / low, 0.04);
    axis.high *= std::pow(high / low, 0.04);
  } else {
    const double margin = high > low ? 0.04 * (high - low) : std::abs(low) + 1;
    axis.low -= margin;
    axis.high += margin;
  }
  for (const double value : values) axis.ticks.push_back({value, fmt::format("{:.7g}", value)});
  return axis;
}

Axis named_axis(std::string title, std::span<const std::string> names) {
  Axis axis{std::move(title), -0.5, static_cast<double>(names.size()) - 0.5};
  for (const std::string& name : names) axis.ticks.push_back({static_cast<double>(axis.ticks.size()), name});
  return axis;
}

}  // namespace kith::report
