#include "details.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

TableWriter& describe(TableWriter& table, const Method& method, std::size_t point) {
  return table.text(method.labels[point]).text(method.index_name()).text(method.params(point));
}

// More digits would be those of a float's rounding.
double six_digits(double value) { return parse_number(fmt::format("{:.6g}", value)).value_or(unset); }

// Calls visit(split, point, details) wherever a label's point has details.
template <class Visit>
void for_each_detail(const CaseResults& results, const Label& label, const ShownPoints& points, Visit&& visit) {
  for (std::size_t split = 0; split < points.size(); ++split) {
    const std::map<std::size_t, Details>& details = results.splits[split][label.method].details;
    const auto found = points[split] ? details.find(*points[split]) : details.end();
    if (found != details.end()) visit(split, found->first, found->second);
  }
}

}  // namespace

std::size_t detailed_splits(const Experiment& experiment, std::size_t case_number) {
  constexpr std::size_t most_splits = 100;
  constexpr std::size_t most_at_once = 250'000;
  if (!experiment.report || (case_number + 1) * labels_of(experiment).size() > max_curves) return 0;
  std::size_t points = 0;
  for (const Method& method : experiment.methods) points += method.labels.size();
  return std::clamp<std::size_t>(most_at_once / points, 1, most_splits);
}

void keep_shown_details(const Experiment& experiment, CaseResults& results) {
  for (const Label& label : labels_of(experiment)) {
    const ShownPoints shown = results.shown_points(experiment, label, 0);
    for (std::size_t split = 0; split < shown.size(); ++split) {
      for (const std::size_t point : label.points) {
        if (point != shown[split]) results.splits[split][label.method].details.erase(point);
      }
    }
  }
}

NetworkFacts facts_of(const Network& network, const Resources& resources) {
  // Beyond this, distances and triangles would take longer than a quick index does.
  constexpr double most_nodes_times_edges = 5e8;
  NetworkFacts facts{network.nodes->count(), network.edges.size(), std::nullopt};
  if (static_cast<double>(facts.nodes) * static_cast<double>(facts.edges) <= most_nodes_times_edges)
    facts.statistics = statistics_of(OwnedGraph(facts.nodes, network.edges).view(), resources);
  return facts;
}

void write_networks(const Experiment& /*experiment*/, const Results& results, TableFormat format,
                    const Output& output) {
  TableWriter table(format,
                    {"dataset", "setting", "nodes", "edges", "mean_degree", "max_degree", "components", "diameter",
                     "mean_distance", "clustering", "assortativity", "heterogeneity", "training_edges", "test_edges"},
                    output);
  for (const CaseResults& in_case : results.cases) {
    if (!in_case.network) continue;
    const auto edges = static_cast<double>(in_case.network->edges);
    const double nodes = in_case.network->nodes;
    table.text(in_case.of.dataset->name).text(in_case.of.setting).number(nodes).number(edges).number(2 * edges / nodes);
    if (const std::optional<Statistics>& found = in_case.network->statistics) {
      table.number(found->max_degree).number(found->components).number(found->diameter).number(found->mean_distance);
      table.number(found->clustering).number(found->assortativity).number(found->heterogeneity);
    } else {
      for (int blank = 0; blank < 7; ++blank) table.number(unset);
    }
    table.number(summarise(in_case.training_edges).mean).number(summarise(in_case.test_edges).mean);
  }
  table.finish();
}

void write_curves(const Experiment& experiment, const Results& results, TableFormat format, const Output& output) {
  TableWriter table(
      format, {"dataset", "setting", "label", "index", "params", "recall", "false_positive_rate", "precision", "n"},
      output);
  const std::vector<Label> labels = labels_of(experiment);
  for (const CaseResults& in_case : results.cases) {
    for (const Label& label : labels) {
      const ShownPoints points = in_case.shown_points(experiment, label, 0);
      std::array<double, curve_points> rates{}, precisions{};
      double count = 0;
      for_each_detail(in_case, label, points, [&](std::size_t /*split*/, std::size_t /*point*/, const Details& kept) {
        ++count;
        for (std::size_t place = 0; place < curve_points; ++place) {
          rates[place] += kept.curve[place].false_positive_rate;
          precisions[place] += kept.curve[place].precision;
        }
      });
      if (count == 0) continue;
      const std::size_t usual = usual_point(points).value();
      for (std::size_t place = 0; place < curve_points; ++place) {
        describe(table.text(in_case.of.dataset->name).text(in_case.of.setting), experiment.methods[label.method],
                 usual);
        table.number(curve_recall(place)).number(six_digits(rates[place] / count));
        table.number(six_digits(precisions[place] / count)).number(count);
      }
    }
  }
  table.finish();
}

void write_diagnostics(const Experiment& experiment, const Results& results, TableFormat format, const Output& output) {
  TableWriter table(format, {"dataset", "setting", "split", "label", "index", "params", "name", "value"}, output);
  const std::vector<Label> labels = labels_of(experiment);
  for (const CaseResults& in_case : results.cases) {
    for (const Label& label : labels) {
      const auto write = [&](std::size_t split, std::size_t point, const Details& kept) {
        for (const Diagnostic& diagnostic : kept.diagnostics) {
          table.text(in_case.of.dataset->name).text(in_case.of.setting).number(static_cast<double>(split + 1));
          describe(table, experiment.methods[label.method], point).text(diagnostic.name);
          table.number(std::isfinite(diagnostic.value) ? diagnostic.value : unset);
        }
      };
      for_each_detail(in_case, label, in_case.shown_points(experiment, label, 0), write);
    }
  }
  table.finish();
}

bool Results::has_diagnostics() const {
  for (const CaseResults& in_case : cases) {
    for (const std::vector<Cells>& split : in_case.splits) {
      for (const Cells& cells : split) {
        if (std::ranges::any_of(cells.details, [](const auto& kept) { return !kept.second.diagnostics.empty(); }))
          return true;
      }
    }
  }
  return false;
}

}  // namespace kith
