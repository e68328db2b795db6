#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "parse.hpp"

namespace kith {
namespace {

std::vector<std::string> swept_names(const Experiment& experiment) {
  std::set<std::string> names;
  const auto add = [&](const Grid& grid) {
    for (std::size_t i = 0; i < grid.swept.size(); ++i) {
      if (grid.swept[i]) names.insert(grid.plugin->parameters()[i].abi.name);
    }
  };
  for (const Dataset& dataset : experiment.datasets) add(dataset.generator);
  for (const Method& method : experiment.methods) add(method.grid);
  if (experiment.split.test_swept) names.insert("test");
  return {names.begin(), names.end()};
}

std::string parse_swept(const Yaml& node, const std::vector<std::string>& swept) {
  std::string name = lower_case(trimmed(node.text()));
  if (std::ranges::count(swept, name) > 0) return name;
  throw node.error(fmt::format("{} is not swept, so it cannot be a figure's `{}`; {}", quote(node.text()), node.key(),
                               swept.empty() ? "give a parameter a list of values" : suggest(name, swept)));
}

}  // namespace

std::string parse_compare(const Yaml& node, const Experiment& experiment) {
  const std::string& wanted = node.text();
  std::vector<std::string> labels, matches;
  for (const Method& method : experiment.methods) {
    for (const std::vector<std::size_t>& points : method.points_by_label()) labels.push_back(method.labels[points[0]]);
  }
  const bool exact = std::ranges::count(labels, wanted) > 0;
  std::ranges::copy_if(labels, std::back_inserter(matches), [&](const std::string& label) {
    return exact ? label == wanted : lower_case(label) == lower_case(trimmed(wanted));
  });
  if (matches.size() == 1) return matches[0];
  if (!matches.empty())
    throw node.error(fmt::format("several of `indices` have the label {}; give each its own", quote(wanted)));
  throw node.error(fmt::format("`compare` needs the label of one of `indices`, and {} is none; {}", quote(wanted),
                               labels.empty() ? "add it to them" : suggest(wanted, labels)));
}

std::vector<FigurePlan> parse_figures(const Yaml& node, const Experiment& experiment) {
  std::vector<FigurePlan> figures;
  if (node.is_empty()) return figures;
  if (node.items().size() > max_figures)
    throw node.error(fmt::format("there are over {}, the limit; ask for fewer", counted(max_figures, "figure")));
  const std::vector<std::string> swept = swept_names(experiment);
  std::vector<std::string> panels = swept;
  panels.emplace_back("dataset");
  for (const Yaml& item : node.items()) {
    item.allow_only("x y panels name");
    FigurePlan& figure = figures.emplace_back();
    figure.x = parse_swept(item.require("x"), swept);
    const Yaml* const y = item.find("y");
    figure.y = experiment.metrics[y == nullptr ? 0 : parse_listed_metric(*y, experiment.metrics, "be drawn")].name();
    if (const Yaml* const by = item.find("panels")) {
      figure.panels = parse_swept(*by, panels);
      if (figure.panels == figure.x) throw by->error("`panels` and `x` are the same; change one");
    }
    if (const Yaml* const name = item.find("name")) figure.name = name->text();
  }
  return figures;
}

}  // namespace kith
