#include <kith/runtime/errors.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "parse.hpp"

namespace kith {
namespace {

Error too_many_points(const Yaml& node) {
  return node.error(
      fmt::format("the sweep has over {}, the limit; use fewer values", counted(max_sweep_points, "point")));
}

std::vector<double> parse_range(const Yaml& node, const Parameter& parameter) {
  node.allow_only("from to step");
  if (parameter.abi.type == KITH_CHOICE)
    throw node.error(fmt::format("{} takes a list of choices, and no range", parameter.abi.name));
  const double from = node.require("from").value(parameter);
  const double to = node.require("to").value(parameter);
  const bool whole = parameter.abi.type == KITH_INTEGER;
  const double step = whole && node.find("step") == nullptr
                          ? 1
                          : node.require("step").value((whole ? integer : real)("step", 1, "").above(0));
  if (to < from) throw node.error("`to` is below `from`; swap them");
  const double steps = std::floor((to - from) / step + 1e-9);
  if (steps >= max_sweep_points) throw too_many_points(node);
  // The values are meant in decimal: 0.1 + 2·0.1 is 0.3.
  const double size = std::max({std::abs(from), std::abs(to), step});
  const int decimals = std::max(0, 13 - static_cast<int>(std::floor(std::log10(size))));
  std::vector<double> values;
  for (int i = 0; i <= steps; ++i) {
    values.push_back(std::min(to, parse_number(fmt::format("{:.{}f}", from + i * step, decimals)).value_or(to) + 0.0));
  }
  return values;
}

const Yaml& plugin_entry(const Yaml& node, Kind kind, Catalogue& catalogue, std::string_view beside) {
  const std::vector<std::string_view> others = words(beside);
  const Yaml* named = nullptr;
  for (const Yaml& entry : node.entries()) {
    if (std::ranges::count(others, entry.key()) > 0) continue;
    if (named == nullptr) {
      named = &entry;
      continue;
    }
    // Of two keys that could be the plugin, report the one that is not.
    const bool first_is_plugin = !error_from([&] { catalogue.find(kind, named->key()); });
    const Yaml& stray = first_is_plugin ? entry : *named;
    throw stray.error(fmt::format(
        "unknown key {}; {}{} (parameters go inside the {}'s own braces, and each {} in an entry of its own)",
        quote(stray.key()), others.empty() ? "remove it" : "",
        others.empty() ? "" : suggest(stray.key(), std::vector<std::string>(others.begin(), others.end())),
        kind_name(kind), kind_name(kind)));
  }
  if (named == nullptr) throw node.error(fmt::format("names no {}; `kith list` shows them", kind_name(kind)));
  return *named;
}

}  // namespace

std::vector<double> parse_axis(const Yaml& node, const Parameter& parameter) {
  std::vector<double> values;
  for (const Yaml& item : node.items()) {
    const std::vector<double> more = item.is_map() ? parse_range(item, parameter) : std::vector{item.value(parameter)};
    values.insert(values.end(), more.begin(), more.end());
    if (values.size() > max_sweep_points) throw too_many_points(node);
  }
  std::set<double> seen;
  for (const double value : values) {
    if (!seen.insert(value).second) {
      throw node.error(
          fmt::format("{} has the value {} twice; keep one", parameter.abi.name, format_value(parameter, value)));
    }
  }
  return values;
}

Grid parse_axes(const Yaml& node, Kind kind, Catalogue& catalogue, std::string_view beside) {
  const Yaml* const entry = node.is_map() ? &plugin_entry(node, kind, catalogue, beside) : nullptr;
  Spec spec;
  if (entry == nullptr) {
    const std::string& text = node.text();
    spec = node.here([&] { return parse_spec(catalogue, kind, text); });
  } else {
    spec.plugin = entry->here([&] { return &catalogue.find(kind, entry->key()); });
    spec.values = spec.plugin->defaults();
  }
  Grid grid{.plugin = spec.plugin, .axes = {}, .swept = std::vector<bool>(spec.values.size()), .points = {}};
  for (const double value : spec.values) grid.axes.push_back({value});
  if (entry == nullptr || entry->is_null()) return grid;
  for (const Yaml& given : entry->entries()) {
    const std::size_t parameter = given.here([&] { return grid.plugin->parameter(given.key()); });
    grid.axes[parameter] = parse_axis(given, grid.plugin->parameters()[parameter]);
    grid.swept[parameter] = !given.is_text();
  }
  return grid;
}

std::vector<Values> multiply(const Yaml& node, const Plugin& plugin, const std::vector<std::vector<double>>& axes) {
  std::vector<Values> points(1);
  for (const std::vector<double>& axis : axes) {
    if (points.size() * axis.size() > max_sweep_points) throw too_many_points(node);
    std::vector<Values> longer;
    for (const Values& point : points) {
      for (const double value : axis) longer.emplace_back(point).push_back(value);
    }
    points = std::move(longer);
  }
  for (const Values& point : points) node.here([&] { plugin.check(point); });
  return points;
}

}  // namespace kith
