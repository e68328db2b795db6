// How a plugin describes itself and its parameters, and reads their values.
#pragma once

#include <kith/sdk/error.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace kith {

// Which weights an index can take. With any, it gets the parameters `weight` and `half_life`; see kith/sdk/weights.hpp.
enum class Weights { none, positive, any };

struct About {
  const char* name = nullptr;
  const char* summary = nullptr;
  const char* formula = nullptr;
  const char* source = nullptr;
  const char* cost = nullptr;
  bool stochastic = false;
  Weights weights = Weights::none;
  // The flags KITH_DIRECTED; KITH_WEIGHTS with KITH_TIMES; and KITH_TOP_ONLY.
  bool directed = false, edge_data = false, top_only = false;
};

// The default of a parameter that may be left out.
inline constexpr double unset = std::numeric_limits<double>::quiet_NaN();

struct Parameter {
  kith_parameter abi;

  constexpr Parameter at_least(double bound) const { return bounded(bound, abi.maximum, 0); }
  constexpr Parameter above(double bound) const { return bounded(bound, abi.maximum, KITH_ABOVE_MINIMUM); }
  constexpr Parameter below(double bound) const { return bounded(abi.minimum, bound, KITH_BELOW_MAXIMUM); }
  constexpr Parameter between(double minimum, double maximum) const { return bounded(minimum, maximum, 0); }

  // Points that differ in it share no work; see KITH_OWN_SWEEP.
  constexpr Parameter own_sweep(std::uint32_t more_flags = 0) const {
    Parameter result = *this;
    result.abi.flags |= KITH_OWN_SWEEP | more_flags;
    return result;
  }
  // With no default.
  constexpr Parameter optional() const {
    Parameter result = *this;
    result.abi.preset = unset;
    return result;
  }

 private:
  constexpr Parameter bounded(double minimum, double maximum, std::uint32_t open) const {
    Parameter result = *this;
    result.abi.minimum = minimum;
    result.abi.maximum = maximum;
    result.abi.open_bounds |= open;
    return result;
  }
};

constexpr Parameter real(const char* name, double preset, const char* description) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  return {{sizeof(kith_parameter), KITH_REAL, name, description, preset, -endless, endless, 0, nullptr, 0}};
}

constexpr Parameter integer(const char* name, double preset, const char* description) {
  Parameter result = real(name, preset, description);
  result.abi.type = KITH_INTEGER;
  return result;
}

// `choices` is "sum|mean|own"; the first is the default.
constexpr Parameter choice(const char* name, const char* choices, const char* description) {
  Parameter result = real(name, 0, description);
  result.abi.type = KITH_CHOICE;
  result.abi.choices = choices;
  return result;
}

// One of "sum|mean|own" by its position; empty past the last.
constexpr std::string_view nth_choice(std::string_view choices, std::size_t position) {
  for (; position > 0; --position) {
    const std::size_t bar = choices.find('|');
    if (bar == std::string_view::npos) return {};
    choices.remove_prefix(bar + 1);
  }
  return choices.substr(0, choices.find('|'));
}

// Whether two points, each a value for each parameter, may be in one sweep.
inline bool share_sweep(std::span<const Parameter> parameters, const double* one, const double* other) {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const bool both_unset = __builtin_isnan(one[i]) != 0 && __builtin_isnan(other[i]) != 0;
    if ((parameters[i].abi.flags & KITH_OWN_SWEEP) != 0 && one[i] != other[i] && !both_unset) return false;
  }
  return true;
}

// One value for each parameter. Looking one up compares names, so do it once, outside any loop over pairs.
class Point {
 public:
  Point(std::span<const Parameter> parameters, const double* values) : parameters_(parameters), values_(values) {}

  double operator[](std::string_view name) const { return values_[position(name)]; }
  template <class Integer = unsigned>
  Integer whole(std::string_view name) const {
    return static_cast<Integer>((*this)[name]);
  }
  // Whether this very parameter is among the plugin's, and not only one of its name.
  bool declares(const Parameter& wanted) const {
    const std::string_view description = wanted.abi.description;
    return std::any_of(parameters_.begin(), parameters_.end(),
                       [&](const Parameter& own) { return own.abi.description == description; });
  }
  bool has(std::string_view name) const { return __builtin_isnan((*this)[name]) == 0; }
  std::string_view choice(std::string_view name) const {
    return has(name) ? nth_choice(parameters_[position(name)].abi.choices, whole(name)) : "";
  }

 private:
  std::size_t position(std::string_view name) const {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (name == parameters_[i].abi.name) return i;
    }
    throw failure("the plugin reads a parameter that it does not declare: " + std::string(name));
  }

  std::span<const Parameter> parameters_;
  const double* values_;
};

using Sweep = std::span<const Point>;

}  // namespace kith
