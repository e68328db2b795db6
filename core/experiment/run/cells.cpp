#include "cells.hpp"

#include <kith/runtime/statistics.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace kith {
namespace {

IndexEntry entry_of(const Method& method) {
  IndexEntry entry{method.index_name(), method.label_pattern};
  const Grid& grid = method.grid;
  for (std::size_t i = 0; i < grid.axes.size(); ++i) {
    const Parameter& parameter = grid.plugin->parameters()[i];
    for (const double value : grid.axes[i]) {
      if (!std::isnan(value)) entry.values[parameter.abi.name].push_back(format_value(parameter, value));
    }
  }
  for (const std::size_t stage : method.stages) entry.stages.emplace_back(grid.plugin->parameters()[stage].abi.name);
  return entry;
}

// More digits would be those of a float's rounding.
double six_digits(double value) { return parse_number(fmt::format("{:.6g}", value)).value_or(unset); }

// Those of the points that are shown for the first metric. `first_point` is that of the label's entry.
void add_details(const Results& results, CaseResults& in_case, std::size_t label, std::size_t first_point,
                 const CaseCells& cells) {
  const ShownPoints points = results.shown(in_case, 0, label).points;
  std::array<double, curve_points> rates{}, precisions{};
  double count = 0;
  for (std::size_t split = 0; split < points.size(); ++split) {
    const std::map<std::size_t, Details>& details = cells[split][results.labels[label].entry].details;
    const auto found = points[split] ? details.find(*points[split] - first_point) : details.end();
    if (found == details.end()) continue;
    ++count;
    for (std::size_t place = 0; place < curve_points; ++place) {
      rates[place] += found->second.curve[place].false_positive_rate;
      precisions[place] += found->second.curve[place].precision;
    }
    for (const auto& [name, value] : found->second.diagnostics)
      in_case.diagnostics[label].push_back({split, *points[split], name, std::isfinite(value) ? value : unset});
  }
  if (count == 0) return;
  Curve& curve = in_case.curves[label] = {usual_point(points).value(), count};
  for (std::size_t place = 0; place < curve_points; ++place) {
    curve.recall.push_back(curve_recall(place));
    curve.false_positive_rate.push_back(six_digits(rates[place] / count));
    curve.precision.push_back(six_digits(precisions[place] / count));
  }
}

// Takes the outcomes out of `cells`.
void add_cells(Results& results, CaseResults& in_case, std::size_t split, std::size_t first_point, Cells& cells) {
  const std::size_t first_label = results.points[first_point].label;
  std::vector<std::vector<Outcome>> outcomes = std::exchange(cells.outcomes, {});
  for (std::size_t point = 0; point < outcomes.size(); ++point) {
    for (std::size_t metric = 0; metric < results.metrics.size(); ++metric)
      results.add_outcome(in_case, metric, first_point + point, split, std::move(outcomes[point][metric]));
  }
  for (std::size_t label = 0; label < cells.chosen.size(); ++label) {
    for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
      std::optional<std::size_t>& point =
          in_case.chosen[{metric, first_label + label}].emplace_back(cells.chosen[label][metric]);
      if (point) *point += first_point;
    }
  }
  in_case.seconds[results.labels[first_label].entry] += cells.seconds;
  results.cells += cells.count;
  results.reused_cells += cells.reused;
  results.called_indices.merge(cells.called);
}

}  // namespace

Results empty_results(const Experiment& experiment) {
  Results results;
  results.protocol = static_cast<const Protocol&>(experiment);
  results.version = KITH_VERSION;
  for (const Dataset& dataset : experiment.datasets) {
    const auto any_has = [&](DataFile GivenSplit::* file) {
      return std::ranges::any_of(dataset.splits,
                                 [file](const GivenSplit& split) { return !(split.*file).path.empty(); });
    };
    results.datasets[dataset.name] = {!dataset.splits.empty(),
                                      dataset.generator.plugin != nullptr,
                                      dataset.options.giant,
                                      dataset.options.bipartite,
                                      dataset.repeats,
                                      dataset.options.directed,
                                      dataset.has_attributes(),
                                      any_has(&GivenSplit::validation),
                                      any_has(&GivenSplit::edge_negatives)};
  }
  for (const Metric& metric : experiment.metrics) results.metrics.push_back(metric.name());
  for (const Method& method : experiment.methods) results.entries.push_back(entry_of(method));
  tell_apart(results.entries);
  for (std::size_t entry = 0; entry < experiment.methods.size(); ++entry) {
    const Method& method = experiment.methods[entry];
    for (std::size_t point = 0; point < method.labels.size(); ++point)
      results.add_point(entry, method.labels[point], method.params(point));
  }
  return results;
}

std::size_t detailed_splits(const Results& results, std::size_t case_number) {
  constexpr std::size_t most_splits = 100;
  constexpr std::size_t most_at_once = 250'000;
  if (!results.protocol.report || (case_number + 1) * results.labels.size() > max_curves) return 0;
  return std::clamp<std::size_t>(most_at_once / results.points.size(), 1, most_splits);
}

std::map<std::string, double> facts_of(const Network& network, const Resources& resources) {
  // Beyond this, distances and triangles would take longer than a quick index does.
  constexpr double most_nodes_times_edges = 5e8;
  const double nodes = network.nodes->distinct();
  const auto edges = static_cast<double>(network.edges.size());
  std::map<std::string, double> facts{
      {"nodes", nodes},
      {"edges", edges},
  };
  if (!network.nodes->directed()) facts["mean_degree"] = 2 * edges / nodes;
  if (nodes * edges > most_nodes_times_edges) return facts;
  const Statistics found = statistics_of(network, resources);
  facts["mean_degree"] = found.mean_degree;
  facts.insert({{"max_degree", found.max_degree},
                {"components", found.components},
                {"diameter", found.diameter},
                {"mean_distance", found.mean_distance},
                {"clustering", found.clustering},
                {"assortativity", found.assortativity},
                {"heterogeneity", found.heterogeneity}});
  return facts;
}

void add_case(Results& results, CaseResults in_case, CaseCells cells) {
  in_case.outcomes.resize(results.metrics.size());
  for (auto& by_point : in_case.outcomes) by_point.assign(results.points.size(), std::vector<Outcome>(in_case.splits));
  in_case.seconds.resize(results.entries.size());
  std::vector<std::size_t> first_points{0};  // of each entry
  for (const Cells& of_entry : cells[0]) first_points.push_back(first_points.back() + of_entry.outcomes.size());
  for (std::size_t split = 0; split < cells.size(); ++split) {
    for (std::size_t entry = 0; entry < results.entries.size(); ++entry)
      add_cells(results, in_case, split, first_points[entry], cells[split][entry]);
  }
  for (std::size_t label = 0; results.protocol.report && label < results.labels.size(); ++label)
    add_details(results, in_case, label, first_points[results.labels[label].entry], cells);
  results.cases.push_back(std::move(in_case));
}

}  // namespace kith
