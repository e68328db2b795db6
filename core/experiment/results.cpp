#include <kith/experiment/results.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

using Status = Outcome::Status;

// The columns that say what was measured.
TableWriter& describe(TableWriter& table, const Method& method, std::size_t point, const std::string& params,
                      const Metric& metric) {
  return table.text(method.labels[point]).text(method.index_name()).text(params).text(metric.name());
}

// Calls visit(method, point, params, metric) in the order of the files' rows.
template <class Visit>
void for_each_row(const Experiment& experiment, Visit&& visit) {
  for (std::size_t method = 0; method < experiment.methods.size(); ++method) {
    for (std::size_t point = 0; point < experiment.methods[method].labels.size(); ++point) {
      const std::string params = experiment.methods[method].params(point);
      for (std::size_t metric = 0; metric < experiment.metrics.size(); ++metric) visit(method, point, params, metric);
    }
  }
}

}  // namespace

Summary summarise(std::span<const double> values, std::span<const double> standard_errors) {
  Summary summary;
  double sum = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    sum += value;
    ++summary.count;
  }
  if (summary.count == 0) return summary;
  summary.mean = sum / static_cast<double>(summary.count);
  double squares = 0;
  for (const double value : values) squares += std::isnan(value) ? 0 : (value - summary.mean) * (value - summary.mean);
  if (summary.count > 1) summary.sd = std::sqrt(squares / static_cast<double>(summary.count - 1));
  // Each split draws its own negatives, so their variances add.
  double variance = standard_errors.empty() ? unset : 0;
  for (std::size_t i = 0; i < std::min(values.size(), standard_errors.size()); ++i)
    variance += std::isnan(values[i]) ? 0 : standard_errors[i] * standard_errors[i];
  summary.standard_error = std::sqrt(variance) / static_cast<double>(summary.count);
  return summary;
}

std::size_t best_summary(std::span<const Summary> summaries) {
  const auto merit = [](const Summary& summary) {
    return std::pair(summary.count, summary.count == 0 ? 0 : summary.mean);
  };
  return static_cast<std::size_t>(std::ranges::max_element(summaries, {}, merit) - summaries.begin());
}

std::vector<Label> labels_of(const Experiment& experiment) {
  std::vector<Label> labels;
  for (std::size_t method = 0; method < experiment.methods.size(); ++method) {
    std::size_t place = 0;
    for (std::vector<std::size_t>& points : experiment.methods[method].points_by_label())
      labels.push_back({method, place++, std::move(points)});
  }
  return labels;
}

std::optional<std::size_t> usual_point(const ShownPoints& points) {
  std::map<std::size_t, int> votes;
  for (const std::optional<std::size_t>& point : points) {
    if (point) ++votes[*point];
  }
  if (votes.empty()) return std::nullopt;
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

Summary CaseResults::summary(std::size_t method, std::size_t point, std::size_t metric) const {
  return shown_summary(method, ShownPoints(splits.size(), point), metric);
}

Summary CaseResults::shown_summary(std::size_t method, const ShownPoints& points, std::size_t metric) const {
  std::vector<double> values, errors;
  for (std::size_t split = 0; split < splits.size(); ++split) {
    if (!points[split]) continue;
    const Outcome& outcome = splits[split][method].at(*points[split], metric);
    values.push_back(outcome.value);
    errors.push_back(outcome.standard_error);
  }
  return summarise(values, errors);
}

ShownPoints CaseResults::shown_points(const Experiment& experiment, const Label& label, std::size_t metric) const {
  ShownPoints points;
  if (experiment.tuning) {
    for (const std::vector<Cells>& split : splits) points.push_back(split[label.method].chosen[label.place][metric]);
    return points;
  }
  std::vector<Summary> summaries;
  for (const std::size_t point : label.points) summaries.push_back(summary(label.method, point, 0));
  points.assign(splits.size(), label.points[best_summary(summaries)]);
  return points;
}

std::pair<std::size_t, std::size_t> Results::cells_and_reused() const {
  std::pair<std::size_t, std::size_t> counts;
  for (const CaseResults& results : cases) {
    for (const std::vector<Cells>& split : results.splits) {
      for (const Cells& cells : split) counts = {counts.first + cells.count, counts.second + cells.reused};
    }
  }
  return counts;
}

std::vector<std::string> Results::reasons(const Experiment& experiment, Status status) const {
  std::map<std::string, std::pair<std::size_t, std::string>> groups;
  for (const CaseResults& results : cases) {
    for (const std::vector<Cells>& split : results.splits) {
      for (std::size_t method = 0; method < split.size(); ++method) {
        const std::vector<std::string>& labels = experiment.methods[method].labels;
        for (std::size_t point = 0; point < labels.size(); ++point) {
          const auto outcomes =
              std::span(split[method].all()).subspan(point * experiment.metrics.size(), experiment.metrics.size());
          const auto found = std::ranges::find(outcomes, status, &Outcome::status);
          if (found == outcomes.end() || found->reason.empty()) continue;
          ++groups.try_emplace(fmt::format("{} on {}", labels[point], results.of.dataset->name), 0, found->reason)
                .first->second.first;
        }
      }
    }
  }
  std::vector<std::string> lines;
  lines.reserve(groups.size());
  for (const auto& [where, cells] : groups)
    lines.push_back(fmt::format("{} of {}: {}", counted(cells.first, "cell"), where, cells.second));
  return lines;
}

void write_results(const Experiment& experiment, const Results& results, TableFormat format, const Output& output) {
  TableWriter table(format,
                    {"dataset", "setting", "split", "label", "index", "params", "metric", "value", "status", "reason",
                     "standard_error"},
                    output);
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t split = 0; split < in_case.splits.size(); ++split) {
      for_each_row(experiment, [&](std::size_t method, std::size_t point, const std::string& params,
                                   std::size_t metric) {
        const Outcome& outcome = in_case.splits[split][method].at(point, metric);
        if (outcome.status == Status::unvisited) return;
        table.text(in_case.of.dataset->name).text(in_case.of.setting).number(static_cast<double>(split + 1));
        describe(table, experiment.methods[method], point, params, experiment.metrics[metric]).number(outcome.value);
        table.text(outcome.status == Status::ok        ? "ok"
                   : outcome.status == Status::skipped ? "skipped"
                                                       : "failed")
            .text(outcome.reason)
            .number(outcome.standard_error);
      });
    }
  }
  table.finish();
}

void write_summary(const Experiment& experiment, const Results& results, TableFormat format, const Output& output) {
  TableWriter table(format,
                    {"dataset", "setting", "label", "index", "params", "metric", "mean", "sd", "n", "standard_error"},
                    output);
  for (const CaseResults& in_case : results.cases) {
    for_each_row(experiment, [&](std::size_t method, std::size_t point, const std::string& params, std::size_t metric) {
      const auto visited = [&](const std::vector<Cells>& split) {
        return split[method].at(point, metric).status != Status::unvisited;
      };
      if (std::ranges::none_of(in_case.splits, visited)) return;
      const Summary summary = in_case.summary(method, point, metric);
      table.text(in_case.of.dataset->name).text(in_case.of.setting);
      describe(table, experiment.methods[method], point, params, experiment.metrics[metric]);
      table.number(summary.mean)
          .number(summary.sd)
          .number(static_cast<double>(summary.count))
          .number(summary.standard_error);
    });
  }
  table.finish();
}

void write_tuned(const Experiment& experiment, const Results& results, TableFormat format, const Output& output) {
  TableWriter table(format, {"dataset", "setting", "split", "label", "index", "params", "metric", "value", "chosen_on"},
                    output);
  const std::string_view chosen_on = experiment.tuning.value().on_test ? "test" : "validation";
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t split = 0; split < in_case.splits.size(); ++split) {
      for (std::size_t i = 0; i < experiment.methods.size(); ++i) {
        const Method& method = experiment.methods[i];
        const Cells& cells = in_case.splits[split][i];
        const std::vector<std::vector<std::size_t>> labels = method.points_by_label();
        for (std::size_t row = 0; row < labels.size() * experiment.metrics.size(); ++row) {
          const std::size_t label = row / experiment.metrics.size();
          const std::size_t metric = row % experiment.metrics.size();
          const std::optional<std::size_t> point = cells.chosen[label][metric];
          table.text(in_case.of.dataset->name).text(in_case.of.setting).number(static_cast<double>(split + 1));
          describe(table, method, labels[label][0], point ? method.params(*point) : "", experiment.metrics[metric]);
          table.number(point ? cells.at(*point, metric).value : unset).text(chosen_on);
        }
      }
    }
  }
  table.finish();
}

}  // namespace kith
