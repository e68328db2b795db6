// The networks, the cells without a value, and the time taken.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "drawing/charts.hpp"
#include "sections.hpp"

namespace kith::report {

Section networks_section(const Results& results) {
  constexpr std::array<std::pair<const char*, const char*>, 10> columns{{{"nodes", "Nodes"},
                                                                         {"edges", "Edges"},
                                                                         {"mean_degree", "Mean degree"},
                                                                         {"max_degree", "Largest degree"},
                                                                         {"components", "Components"},
                                                                         {"diameter", "Diameter"},
                                                                         {"mean_distance", "Mean distance"},
                                                                         {"clustering", "Clustering"},
                                                                         {"assortativity", "Assortativity"},
                                                                         {"heterogeneity", "Heterogeneity"}}};
  Table table{
      "networks",
      "The networks before they are split. Heterogeneity is the mean squared degree over the squared mean degree.",
      {"Network"}};
  for (const auto& column : columns) table.heads.emplace_back(column.second);
  bool any_large = false;
  for (const CaseResults& in_case : std::span(results.cases).first(std::min(results.cases.size(), most_cases))) {
    if (in_case.facts.empty()) continue;
    any_large |= std::isnan(in_case.fact("components"));
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{in_case.title()});
    for (const auto& column : columns) row.push_back({rounded(in_case.fact(column.first))});
  }
  if (table.rows.empty())
    return {
        "Networks",
        {{.paragraphs = {"This folder has no statistics of the networks; a run with “report: true” records them."}}}};
  if (std::ranges::any_of(results.datasets, [](const auto& named) { return named.second.repeats > 1; }))
    table.caption += " Of several generated networks, the first is described.";
  if (any_large) table.caption += " A run only counts a large network; kith stats measures the rest.";
  table.caption += omission(most_cases, results.cases.size(), "networks", "networks.csv");
  return {"Networks", {{.table = table}}};
}

Section gaps_section(const Results& results) {
  Table table{"",
              "A result is one metric at one point on one split. results.csv has the reason for each.",
              {"Method", "Network", "Status", "Results", "First reason"},
              {},
              "lllrp"};
  std::size_t count = 0;
  for (const CaseResults& in_case : results.cases) {
    for (const auto& [key, gap] : in_case.gaps) {
      if (++count > most_labels) continue;
      table.rows.push_back({{results.labels[key.first].name},
                            {in_case.title()},
                            {key.second},
                            {rounded(static_cast<double>(gap.results))},
                            {gap.first_reason}});
    }
  }
  if (count == 0) return {};
  table.caption += omission(most_labels, count, "rows", "results.csv");
  return {"Cells without a value", {{.table = table}}};
}

Section time_section(const Results& results) {
  Table table{"time", "Seconds for one split, with all of a sweep's points and its tuning.", {"Method"}};
  std::vector<Bar> bars;
  for (const IndexEntry& entry : results.entries) {
    bars.push_back({entry.name(), 0, ""});
    table.rows.push_back({{entry.name()}});
  }
  for (const CaseResults& in_case : results.cases) {
    if (in_case.seconds.size() != bars.size()) continue;
    const bool has_column = table.heads.size() <= most_cases;
    if (has_column) table.heads.push_back(in_case.title());
    for (std::size_t entry = 0; entry < bars.size(); ++entry) {
      bars[entry].value += in_case.seconds[entry];
      if (has_column) table.rows[entry].push_back({measured(in_case.seconds[entry] / in_case.splits)});
    }
  }
  if (table.heads.size() == 1 || bars.empty()) return {};
  const std::string omitted = omission(most_labels, bars.size(), "methods", "run.json");
  table.caption += omitted + omission(most_cases, results.cases.size(), "networks", "run.json");
  std::ranges::stable_sort(bars, std::greater(), &Bar::value);
  bars.resize(std::min(bars.size(), most_labels));
  table.rows.resize(bars.size());
  for (Bar& bar : bars) bar.label = rounded(bar.value);
  const std::string caption = fmt::format(
      "Time to score and rank, summed over networks, splits and a sweep's points. Splits may run side by side: the "
      "whole run took {} s on {}{}.{}",
      rounded(results.seconds), counted(results.threads * results.processes, "thread"),
      results.reused_cells == 0
          ? ""
          : fmt::format(", and reused {} at the times first measured", counted(results.reused_cells, "cell")),
      omitted);
  return {"Time",
          {{.figure = Figure{"time", caption, {}, {draw_bars({"Seconds in all"}, bars)}}},
           {.fold = "Network by network", .table = table}}};
}

}  // namespace kith::report
