#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "parse.hpp"

namespace kith {
namespace {

DataFile parse_pattern(const Yaml& node) {
  DataFile pattern = parse_file(&node);
  node.here([&] {
    return fill_in(pattern.path.string(), [&](const std::string& name) {
      const std::vector<std::string> known{"dataset", "setting", "split"};
      if (std::ranges::count(known, name) == 0)
        throw invalid(fmt::format("`{}` cannot fill in {}; {}", node.key(), quote(name), suggest(name, known)));
      return name;
    });
  });
  return pattern;
}

Method parse_scores(const Yaml& node) {
  node.allow_only("scores label column missing columns header where na encoding");
  ScoreFiles files{.pattern = parse_pattern(node.require("scores")), .column = {}};
  parse_read_options(node, files.options);
  if (const Yaml* const column = node.find("column")) files.column = column->text();
  if (const Yaml* const missing = node.find("missing"))
    files.missing_last = missing->value(choice("missing", "error|last", "")) == 1;
  Method method{.grid = {},
                .scores = std::move(files),
                .label_pattern = node.require("label").text(),
                .labels = {},
                .stages = {}};
  method.labels.push_back(method.label_pattern);
  method.grid.points.emplace_back();
  return method;
}

// Returns the axes with, for each parameter that waits for its stage, the default at which it waits.
std::vector<std::vector<double>> parse_stages(const Yaml& node, Method& method) {
  const Plugin& plugin = *method.grid.plugin;
  std::vector<std::vector<double>> axes = method.grid.axes;
  for (const Yaml& stage : node.items()) {
    const std::string& name = stage.text();
    const std::size_t parameter = stage.here([&] { return plugin.parameter(name); });
    const double preset = plugin.defaults()[parameter];
    if (!method.grid.swept[parameter] || std::ranges::count(method.stages, parameter) > 0) {
      throw stage.error(fmt::format("{} cannot be a stage: a stage is a swept parameter, named once", quote(name)));
    }
    if (!method.stages.empty() && std::isnan(preset))
      throw stage.error(quote(name) + " has no default to wait at; make it the first stage");
    if (!method.stages.empty() && std::ranges::count(axes[parameter], preset) == 0) axes[parameter].push_back(preset);
    method.stages.push_back(parameter);
  }
  return axes;
}

std::string label_of(const Method& method, const Values& point) {
  const Plugin& plugin = *method.grid.plugin;
  return fill_in(method.label_pattern, [&](const std::string& name) {
    const std::size_t parameter = plugin.parameter(name);
    if (std::isnan(point[parameter]))
      throw invalid(fmt::format("the label shows {}, which has no value; give it one", name));
    if (std::ranges::count(method.stages, parameter) > 0) {
      throw invalid(fmt::format("{} is in the label, so it is not tuned; take it out of `stages`", name));
    }
    return format_value(plugin.parameters()[parameter], point[parameter]);
  });
}

// `{vectors: FILE}` is the index of that name, with its parameters beside the file.
Grid parse_vectors(const Yaml& node, Catalogue& catalogue) {
  const Plugin& plugin = *node.here([&] { return &catalogue.find(Kind::index, "vectors"); });
  Grid grid{&plugin, {}, {}, {}};
  std::string keys = "vectors label";
  for (const Parameter& parameter : plugin.parameters()) {
    keys += fmt::format(" {}", parameter.abi.name);
    const Yaml* const given = node.find(parameter.abi.name);
    grid.axes.push_back(given == nullptr ? std::vector{parameter.abi.preset} : parse_axis(*given, parameter));
    grid.swept.push_back(given != nullptr && !given->is_text());
  }
  node.allow_only(keys);
  return grid;
}

Method parse_index(const Yaml& node, Catalogue& catalogue) {
  const Yaml* const vectors = node.is_map() ? node.find("vectors") : nullptr;
  const bool has_file = vectors != nullptr && vectors->is_text();
  Method method{
      .grid = has_file ? parse_vectors(node, catalogue) : parse_axes(node, Kind::index, catalogue, "label stages"),
      .scores = {},
      .label_pattern = {},
      .labels = {},
      .stages = {},
      .vectors = has_file ? std::optional(parse_pattern(*vectors)) : std::nullopt};
  const Yaml* const stages = node.is_map() ? node.find("stages") : nullptr;
  const Yaml* const label = node.is_map() ? node.find("label") : nullptr;
  method.grid.points =
      multiply(node, *method.grid.plugin, stages == nullptr ? method.grid.axes : parse_stages(*stages, method));
  method.label_pattern = label == nullptr ? method.index_name() : label->text();
  for (const Values& point : method.grid.points) {
    method.labels.push_back((label == nullptr ? node : *label).here([&] { return label_of(method, point); }));
  }
  return method;
}

}  // namespace

std::vector<Method> parse_methods(const Yaml& node, Catalogue& catalogue) {
  std::vector<Method> methods;
  std::set<std::array<std::string, 3>> rows;
  for (const Yaml& item : node.items()) {
    const Method& method = methods.emplace_back(
        item.is_map() && item.find("scores") != nullptr ? parse_scores(item) : parse_index(item, catalogue));
    for (std::size_t point = 0; point < method.labels.size(); ++point) {
      if (rows.insert({method.labels[point], method.index_name(), method.params(point)}).second) continue;
      throw item.error(fmt::format("{} is listed twice; remove one, or give it another label",
                                   quote(trimmed(method.labels[point] + " " + method.params(point)))));
    }
    if (rows.size() > 10 * max_sweep_points)
      throw item.error(
          fmt::format("the sweeps have over {} in all, the limit", counted(10 * max_sweep_points, "point")));
  }
  return methods;
}

std::vector<std::vector<std::size_t>> Method::points_by_label() const {
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::string_view, std::size_t> group_of;
  for (std::size_t point = 0; point < labels.size(); ++point) {
    const std::size_t group = group_of.try_emplace(labels[point], groups.size()).first->second;
    groups.resize(group_of.size());
    groups[group].push_back(point);
  }
  return groups;
}

}  // namespace kith
