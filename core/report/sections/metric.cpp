#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing/charts.hpp"
#include "sections.hpp"

namespace kith::report {
namespace {

// The parameters of the usual point that were chosen from several, and how often, unless that was always.
std::string choice_of(const Results& results, const Standing& standing) {
  const std::optional<std::size_t> point = usual_point(standing.points);
  if (!point) return "";
  const Label& label = results.labels[results.points[*point].label];
  if (label.points.size() == 1) return "";
  const IndexEntry& entry = results.entries[label.entry];
  const std::vector<std::string> swept = entry.swept();
  Coordinates chosen = results.points[*point].at;
  std::erase_if(chosen, [&](const auto& pair) {
    return std::ranges::count(swept, pair.first) == 0 ||
           lower_case(entry.label_pattern).find("{" + pair.first + "}") != std::string::npos;
  });
  const auto times = static_cast<std::size_t>(std::ranges::count(standing.points, point));
  if (chosen.empty() || times >= standing.summary.count) return text_of(chosen);
  return fmt::format("{} ({}/{})", text_of(chosen), times, standing.summary.count);
}

Cell value_cell(const Results& results, const CaseResults& in_case, const CaseRanking& ranking, std::size_t label) {
  const Standing& standing = ranking.standings[label];
  const Summary& summary = standing.summary;
  if (summary.count == 0) {
    return {.text = in_case.gaps.contains({label, "failed"})    ? "failed"
                    : in_case.gaps.contains({label, "skipped"}) ? "skipped"
                                                                : "–"};
  }
  Cell cell{measured(summary.mean), summary.count > 1 ? measured(summary.sd, summary.mean) : "", "",
            choice_of(results, standing), ranking.standings.size() > 1 && ranking.is_best(label)};
  if (standing.comparison && standing.comparison->is_significant())
    cell.marks = standing.comparison->test.difference > 0 ? "↓" : "↑";
  std::vector<std::string> remarks;
  if (ranking.hides_difference(label))
    remarks.push_back(fmt::format("by {:.1e}", std::abs(standing.comparison.value().test.difference)));
  if (summary.count < in_case.splits) {
    cell.marks += "‡";
    cell.note += fmt::format("{}{} of {} splits", cell.note.empty() ? "" : "; ", summary.count, in_case.splits);
  }
  if (standing.warning.unscored > 0)
    remarks.push_back(fmt::format("{:.3g}% unscored", 100 * standing.warning.unscored));
  if (standing.warning.ranks_nothing) remarks.emplace_back("ranks nothing");
  cell.remark = joined(remarks);
  return cell;
}

std::string key_to_marks(const Analysis& analysis, const Table& table) {
  const auto uses = [&](std::string_view mark) {
    return std::ranges::any_of(table.rows, [&](const std::vector<Cell>& row) {
      return std::ranges::any_of(
          row, [&](const Cell& cell) { return (cell.marks + cell.remark).find(mark) != std::string::npos; });
    });
  };
  const std::string reference = analysis.focus ? analysis.results.labels[*analysis.focus].name : "the best";
  std::string key = table.rows.size() > 1 ? " The best is in bold." : "";
  if (uses("↓"))
    key += fmt::format(" ↓ Significantly below {} on these edges (corrected paired t-test, Holm-adjusted p < {}).",
                       reference, significance_level);
  if (uses("↑")) key += fmt::format(" ↑ Significantly above {} on these edges.", reference);
  if (uses("†")) key += " † At the best point of its sweep on the test edges, which flatters it.";
  if (uses("‡")) key += " ‡ Has a value on only some splits.";
  if (uses("ranks nothing"))
    key += " A method that ranks nothing puts no test edge above a non-edge, and has its value from ties alone.";
  if (uses("unscored")) key += " Unscored test edges are those that the method's file lacks; they rank last.";
  return key;
}

// A sentence that begins with a space, or nothing if the rankings are exact.
std::string sampling_note(const Analysis& analysis, std::size_t metric) {
  double most = unset;
  for (std::size_t i = 0; i < analysis.results.cases.size(); ++i) {
    for (const Standing& standing : analysis.rankings[metric][i].standings) {
      if (const std::optional<std::size_t> point = usual_point(standing.points))
        most = std::fmax(most, analysis.results.cases[i].summary(metric, *point).standard_error);
    }
  }
  return std::isnan(most) ? ""
                          : fmt::format(" Sampling the negatives gives a mean a standard error of up to {:.2g}.", most);
}

// The values, and the points at which they were measured.
std::pair<Table, Table> tables_of(const Analysis& analysis, std::size_t metric) {
  const Results& results = analysis.results;
  const std::string& name = results.metrics[metric];
  const std::size_t columns = std::min(results.cases.size(), most_cases);
  Table values{name, "", {"Method"}};
  for (std::size_t i = 0; i < columns; ++i) values.heads.push_back(results.cases[i].title());
  Table points{name + " parameters", "", values.heads, {}, "l"};
  for (const std::size_t label : analysis.featured(metric, most_labels)) {
    const Cell head{.text = results.labels[label].name, .marks = results.is_picked_on_test(label) ? "†" : ""};
    std::vector<Cell>& row = values.rows.emplace_back(1, head);
    std::vector<Cell> choices{head};
    for (std::size_t i = 0; i < columns; ++i) {
      row.push_back(value_cell(results, results.cases[i], analysis.rankings[metric][i], label));
      choices.push_back({choice_of(results, analysis.rankings[metric][i].standings[label])});
    }
    if (results.labels[label].points.size() > 1) points.rows.push_back(std::move(choices));
  }
  const std::string omitted = omission(most_labels, results.labels.size(), "methods", "summary.csv") +
                              omission(columns, results.cases.size(), "networks", "summary.csv");
  values.caption = fmt::format("Mean {} ± standard deviation over the splits.{}{}{}", name,
                               sampling_note(analysis, metric), key_to_marks(analysis, values), omitted);
  const bool on_validation = results.protocol.tuning && !results.protocol.tuning->on_test;
  points.caption = fmt::format("The parameters behind the values of {}, {}.{}", name,
                               on_validation ? "as chosen most often on validation edges; (7/10) is on 7 of 10 splits"
                                             : "picked on the test edges (†)",
                               omitted);
  return {values, points};
}

Figure ranks_figure(const Results& results, const OverallRanking& overall, const std::string& metric) {
  constexpr std::size_t most_ranked = 50;
  const std::size_t count = std::min(overall.order.size(), most_ranked);
  RankDiagram diagram{{}, {}, overall.order.size(), overall.critical_difference, {}};
  for (std::size_t first = 0; first < count; ++first) {
    diagram.names.push_back(marked_name(results, overall.order[first]));
    diagram.ranks.push_back(overall.mean_ranks[first]);
    std::size_t last = first;
    while (last + 1 < count && !overall.separates(first, last + 1)) ++last;
    if (last > first && (diagram.groups.empty() || last > diagram.groups.back().second))
      diagram.groups.emplace_back(first, last);
  }
  std::string caption = fmt::format(
      "Mean rank by {} over {} networks; 1 is best. Friedman's test gives χ² = {} and p {}{}. A thick bar joins "
      "methods "
      "that Nemenyi's test cannot tell apart at {}.",
      metric, overall.networks, rounded(overall.chi_squared), overall.p < 0.001 ? "" : "= ", p_text(overall.p),
      significance_level);
  caption += key_to_dagger(results, overall.order);
  if (!overall.left_out.empty())
    caption += fmt::format(" Left out, for lack of a value on some split: {}.", names_of(results, overall.left_out));
  return {metric + " ranks",
          caption + omission(count, overall.order.size(), "methods", "summary.csv"),
          {},
          {draw(diagram)}};
}

}  // namespace

Section metric_section(const Analysis& analysis, std::size_t metric) {
  const std::string& name = analysis.results.metrics[metric];
  const std::pair<Table, Table> tables = tables_of(analysis, metric);
  Section section{"Results by " + name, {{.table = tables.first}}};
  if (!tables.second.rows.empty())
    section.blocks.push_back({.fold = "The chosen parameters, shown in small type above", .table = tables.second});
  if (analysis.overall[metric].is_tested())
    section.blocks.push_back(
        {.heading = "Ranks across networks", .figure = ranks_figure(analysis.results, analysis.overall[metric], name)});
  return section;
}

}  // namespace kith::report
