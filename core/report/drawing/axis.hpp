#pragma once

#include <span>
#include <string>
#include <vector>

namespace kith::report {

struct Tick {
  double value;
  std::string label;
};

struct Axis {
  std::string title;
  double low, high;
  bool logarithmic = false;
  std::vector<Tick> ticks = {};

  // From 0 at `low` to 1 at `high`.
  double share(double value) const;
};

// From a round number to a round number, around these.
Axis round_axis(std::string title, double low, double high);

inline constexpr double lowest_decade = 1e-12;

// Logarithmic, from the power of ten below `low` up to 1.
Axis decades_axis(const std::string& title, double low);

// For the values of a sweep, which ascend. It is logarithmic if they grow as 1, 2, 4, 8 do.
Axis sweep_axis(std::string title, std::span<const double> values);

// The names stand at 0, 1, 2 and so on.
Axis named_axis(std::string title, std::span<const std::string> names);

}  // namespace kith::report
