#include <kith/results/tables.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

using TextColumn = std::vector<std::string>;  // its head, and a text for each label

// The best is marked.
TextColumn value_column(std::string head, const Results& results, const CaseResults& in_case, std::size_t metric,
                        bool with_spread) {
  std::vector<Shown> all;
  double best = -HUGE_VAL;
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    const Shown& shown = all.emplace_back(results.shown(in_case, metric, label));
    if (!shown.warning.ranks_nothing) best = std::fmax(best, shown.summary.mean);
  }
  TextColumn column{std::move(head)};
  for (const auto& [points, values, summary, warning] : all) {
    std::string& text = column.emplace_back(summary.count == 0 ? "-" : fmt::format("{:.4f}", summary.mean));
    if (with_spread && summary.count > 1) text += fmt::format(" ± {:.4f}", summary.sd);
    if (summary.count > 0 && summary.count < in_case.splits) text += fmt::format(" (n={})", summary.count);
    if (warning.unscored > 0) text += fmt::format(" ({:.3g}% unscored)", 100 * warning.unscored);
    if (warning.ranks_nothing) text += " (ranks nothing)";
    if (!warning.ranks_nothing && summary.mean == best && all.size() > 1) text += " *";
  }
  return column;
}

void write_columns(const Results& results, const std::string& corner, const std::vector<TextColumn>& columns,
                   const Output& output) {
  std::vector<std::string> heads{corner};
  for (const TextColumn& column : columns) heads.push_back(column[0]);
  TableWriter table(TableFormat::aligned, heads, output);
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    table.text(results.labels[label].text);
    for (const TextColumn& column : columns) table.text(column[label + 1]);
  }
  table.finish();
  output("\n");
}

void write_case(const Results& results, const CaseResults& in_case, const Output& output) {
  output(fmt::format("{}, {}\n", printable(in_case.title()), counted(in_case.splits, "split")));
  std::vector<TextColumn> columns;
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric)
    columns.push_back(value_column(results.metrics[metric], results, in_case, metric, true));
  TextColumn& params = columns.emplace_back(1, "params");
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    const std::optional<std::size_t> point = usual_point(results.shown(in_case, 0, label).points);
    params.push_back(point ? results.points[*point].params : "");
    const std::size_t count = results.labels[label].points.size();
    if (count > 1) params.back() += fmt::format(" (of {})", counted(count, "point"));
  }
  write_columns(results, "label", columns, output);
}

void write_metric(const Results& results, std::size_t metric, const Output& output) {
  constexpr std::size_t line_width = 120;
  for (auto next = results.cases.begin(); next != results.cases.end();) {
    std::vector<TextColumn> columns;
    for (std::size_t width = 0; next != results.cases.end() && width < line_width; ++next) {
      columns.push_back(value_column(next->title(), results, *next, metric, false));
      width += std::max<std::size_t>(next->title().size(), 8) + 2;
    }
    write_columns(results, results.metrics[metric], columns, output);
  }
}

std::string sampling_note(const Results& results) {
  std::vector<std::string> errors;
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
    double most = unset;
    for (const CaseResults& in_case : results.cases) {
      for (std::size_t label = 0; label < results.labels.size(); ++label)
        most = std::fmax(most, results.shown(in_case, metric, label).summary.standard_error);
    }
    if (!std::isnan(most)) errors.push_back(fmt::format("{:.2g} for {}", most, results.metrics[metric]));
  }
  if (errors.empty()) return "";
  return fmt::format("Sampling the negatives gives these means a standard error of up to {}.\n", joined(errors));
}

std::string sweep_note(const Results& results) {
  if (results.points.size() == results.labels.size()) return "";
  const std::optional<Tuning>& tuning = results.protocol.tuning;
  const std::string by = tuning && !tuning->metric ? "each metric" : results.metrics[tuning ? *tuning->metric : 0];
  if (tuning && !tuning->on_test)
    return fmt::format("Sweeps are tuned for each split by {} on validation edges; params are the usual choice.\n", by);
  return fmt::format(
      "Sweeps show their best point by {} on the TEST edges, which flatters them; `tune: {}` chooses on validation "
      "edges.\n",
      by, results.metrics[0]);
}

}  // namespace

void write_overview(const Results& results, const Output& output) {
  if (results.cases.size() <= 3) {
    for (const CaseResults& in_case : results.cases) write_case(results, in_case, output);
  } else {
    for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) write_metric(results, metric, output);
  }
  output("Means over the splits; * marks the best.\n" + sweep_note(results) + sampling_note(results));
}

}  // namespace kith
