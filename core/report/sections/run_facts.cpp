// The networks, the cells without a value, and the time taken.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing/charts.hpp"
#include "sections.hpp"

namespace kith::report {

Section networks_section(const Study& study) {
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
  for (const Testbed& testbed : std::span(study.testbeds).first(std::min(study.testbeds.size(), most_testbeds))) {
    if (testbed.facts.empty()) continue;
    any_large |= std::isnan(testbed.fact("components"));
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{testbed.title()});
    for (const auto& column : columns) row.push_back({rounded(testbed.fact(column.first))});
  }
  if (table.rows.empty())
    return {
        "Networks",
        {{.paragraphs = {"This folder has no statistics of the networks; a run with “report: true” records them."}}}};
  if (std::ranges::any_of(study.protocol.datasets, [](const auto& named) { return named.second.repeats > 1; }))
    table.caption += " Of several generated networks, the first is described.";
  if (any_large) table.caption += " A run only counts a large network; kith stats measures the rest.";
  table.caption += omission(most_testbeds, study.testbeds.size(), "networks", "networks.csv");
  return {"Networks", {{.table = table}}};
}

Section gaps_section(const Study& study) {
  Table table{"",
              "A result is one metric at one point on one split. results.csv has the reason for each.",
              {"Method", "Network", "Status", "Results", "First reason"},
              {},
              "lllrp"};
  std::size_t count = 0;
  for (const Testbed& testbed : study.testbeds) {
    for (const auto& [key, gap] : testbed.gaps) {
      if (++count > most_contenders) continue;
      table.rows.push_back({{study.contenders[key.first].name},
                            {testbed.title()},
                            {key.second},
                            {rounded(static_cast<double>(gap.results))},
                            {gap.first_reason}});
    }
  }
  if (count == 0) return {};
  table.caption += omission(most_contenders, count, "rows", "results.csv");
  return {"Cells without a value", {{.table = table}}};
}

Section time_section(const Study& study) {
  const Protocol& protocol = study.protocol;
  Table table{"time", "Seconds for one split, with all of a sweep's points and its tuning.", {"Method"}};
  std::vector<Bar> bars;
  for (const IndexEntry& entry : protocol.entries) {
    bars.push_back({entry.name, 0, ""});
    table.rows.push_back({{entry.name}});
  }
  for (const Testbed& testbed : study.testbeds) {
    const auto found = protocol.entry_seconds.find({testbed.dataset, testbed.setting});
    if (found == protocol.entry_seconds.end() || found->second.size() != bars.size()) continue;
    const bool has_column = table.heads.size() <= most_testbeds;
    if (has_column) table.heads.push_back(testbed.title());
    for (std::size_t entry = 0; entry < bars.size(); ++entry) {
      bars[entry].value += found->second[entry];
      if (has_column)
        table.rows[entry].push_back({measured(found->second[entry] / static_cast<double>(testbed.splits))});
    }
  }
  if (table.heads.size() == 1 || bars.empty()) return {};
  const std::string omitted = omission(most_contenders, bars.size(), "methods", "run.json");
  table.caption += omitted + omission(most_testbeds, study.testbeds.size(), "networks", "run.json");
  std::ranges::stable_sort(bars, std::greater(), &Bar::value);
  bars.resize(std::min(bars.size(), most_contenders));
  table.rows.resize(bars.size());
  for (Bar& bar : bars) bar.label = rounded(bar.value);
  const std::string caption = fmt::format(
      "Time to score and rank, summed over networks, splits and a sweep's points. Splits may run side by side: the "
      "whole "
      "run took {} s on {}{}.{}",
      rounded(protocol.seconds), counted(protocol.threads, "thread"),
      protocol.reused_cells == 0
          ? ""
          : fmt::format(", and reused {} at the times first measured", counted(protocol.reused_cells, "cell")),
      omitted);
  return {"Time",
          {{.figure = Figure{"time", caption, {}, {draw_bars({"Seconds in all"}, bars)}}},
           {.fold = "Network by network", .table = table}}};
}

}  // namespace kith::report
