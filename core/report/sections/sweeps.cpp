// Which sweeps are drawn: those that `figures` asks for, then those of the networks, then those of the indices.
#include <fmt/format.h>

#include <algorithm>

#include "sweep_figures.hpp"

namespace kith::report {
namespace {

// For each dataset, the setting with the most values; the others make its panels.
std::set<std::string> main_settings(const Results& results) {
  std::map<std::string, std::map<std::string, std::set<std::string>>> values;
  for (const CaseResults& in_case : results.cases) {
    for (const auto& [name, value] : coordinates_of(in_case.setting)) values[in_case.dataset][name].insert(value);
  }
  std::set<std::string> names;
  for (const auto& dataset : values) {
    const auto longest =
        std::ranges::max_element(dataset.second, {}, [](const auto& named) { return named.second.size(); });
    if (longest->second.size() > 1) names.insert(longest->first);
  }
  return names;
}

std::vector<SweepView> automatic_views(const Results& results, std::size_t metric) {
  constexpr std::size_t most_lines = 5;
  std::vector<SweepView> views;
  for (const std::string& setting : main_settings(results)) views.push_back({metric, setting});
  for (std::size_t number = 0; number < results.entries.size(); ++number) {
    const IndexEntry& entry = results.entries[number];
    const std::vector<std::string> swept = entry.swept();
    for (const std::string& stage : entry.stages) views.push_back({metric, stage, "", "", number});
    if (swept.empty() || !entry.stages.empty()) continue;
    const std::string across = swept.size() > 1 ? swept[1] : "";
    views.push_back(
        {metric, swept[0], "", across, number, !across.empty() && entry.values.at(across).size() > most_lines});
  }
  return views;
}

Block block_of(const Analysis& analysis, const SweepView& view, const std::string& file_name) {
  const Results& results = analysis.results;
  Block block{fmt::format("{}{} against {}{}", view.entry ? results.entries[*view.entry].name() + ": " : "",
                          results.metrics[view.metric], view.x, view.across.empty() ? "" : " and " + view.across)};
  Figure figure = sweep_figure(analysis, view);
  figure.name = file_name.empty() ? block.heading : file_name;
  if (figure.panels.empty()) {
    block.paragraphs = {"There is nothing to draw: no point along this sweep has a value on every split."};
  } else {
    block.figure = std::move(figure);
  }
  return block;
}

}  // namespace

Section sweeps_section(const Analysis& analysis) {
  constexpr std::size_t most_bytes = 4'000'000;
  const Results& results = analysis.results;
  Section section{"Sweeps"};
  std::vector<SweepView> views;
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
    for (const SweepView& view : automatic_views(results, metric)) views.push_back(view);
  }
  for (const FigurePlan& plan : results.protocol.figures) {
    const auto metric = static_cast<std::size_t>(std::ranges::find(results.metrics, plan.y) - results.metrics.begin());
    if (metric == results.metrics.size()) continue;
    section.blocks.push_back(block_of(analysis, {metric, plan.x, plan.panels}, plan.name));
    std::erase_if(views,
                  [&](const SweepView& view) { return !view.entry && view.metric == metric && view.x == plan.x; });
  }
  std::size_t bytes = 0;
  std::size_t drawn = 0;
  for (; drawn < std::min(views.size(), max_figures) && bytes < most_bytes; ++drawn) {
    Block& block = section.blocks.emplace_back(block_of(analysis, views[drawn], ""));
    if (!block.figure) continue;
    for (const Drawing& panel : block.figure->panels) bytes += panel.bytes();
    if (views[drawn].entry && views[drawn].metric > 0) block.fold = std::exchange(block.heading, "");
  }
  if (drawn < views.size())
    section.blocks.push_back({.paragraphs = {omission(drawn, views.size(), "sweeps", "summary.csv")}});
  return section;
}

}  // namespace kith::report
