#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing/charts.hpp"
#include "sections.hpp"

namespace kith::report {
namespace {

std::string choice_of(const Study& study, const Standing& standing) {
  if (!standing.point || standing.summary.count == 0) return "";
  std::string choice = study.choice_at(*standing.point);
  if (choice.empty() || standing.times_chosen >= standing.summary.count) return choice;
  return fmt::format("{} ({}/{})", choice, standing.times_chosen, standing.summary.count);
}

Cell value_cell(const Study& study, const Testbed& testbed, const Contest& contest, std::size_t contender) {
  const Standing& standing = contest.standings[contender];
  const Summary& summary = standing.summary;
  if (summary.count == 0) {
    return {.text = testbed.gaps.contains({contender, "failed"})    ? "failed"
                    : testbed.gaps.contains({contender, "skipped"}) ? "skipped"
                                                                    : "–"};
  }
  Cell cell{measured(summary.mean), summary.count > 1 ? measured(summary.sd, summary.mean) : "", "",
            choice_of(study, standing), contest.standings.size() > 1 && contest.is_best(contender)};
  if (standing.comparison && standing.comparison->is_significant())
    cell.marks = standing.comparison->test.difference > 0 ? "↓" : "↑";
  std::vector<std::string> remarks;
  if (contest.hides_difference(contender))
    remarks.push_back(fmt::format("by {:.1e}", std::abs(standing.comparison.value().test.difference)));
  if (summary.count < testbed.splits) {
    cell.marks += "‡";
    cell.note += fmt::format("{}{} of {} splits", cell.note.empty() ? "" : "; ", summary.count, testbed.splits);
  }
  if (standing.remark.unscored > 0) remarks.push_back(fmt::format("{:.3g}% unscored", 100 * standing.remark.unscored));
  if (standing.remark.ranks_nothing) remarks.emplace_back("ranks nothing");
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
  const std::string reference = analysis.focus ? analysis.study.contenders[*analysis.focus].name : "the best";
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
  for (std::size_t i = 0; i < analysis.study.testbeds.size(); ++i) {
    const Testbed& testbed = analysis.study.testbeds[i];
    for (const Standing& standing : analysis.contests[metric][i].standings) {
      if (!standing.point) continue;
      const auto errors = testbed.standard_errors.find({metric, *standing.point});
      if (errors == testbed.standard_errors.end()) continue;
      most = std::fmax(most, summarise(testbed.values_of(metric, *standing.point), errors->second).standard_error);
    }
  }
  return std::isnan(most) ? ""
                          : fmt::format(" Sampling the negatives gives a mean a standard error of up to {:.2g}.", most);
}

// The values, and the points at which they were measured.
std::pair<Table, Table> tables_of(const Analysis& analysis, std::size_t metric) {
  const Study& study = analysis.study;
  const std::string& name = study.protocol.metrics[metric];
  const std::size_t columns = std::min(study.testbeds.size(), most_testbeds);
  Table values{name, "", {"Method"}};
  for (std::size_t i = 0; i < columns; ++i) values.heads.push_back(study.testbeds[i].title());
  Table points{name + " parameters", "", values.heads, {}, "l"};
  for (const std::size_t contender : analysis.featured(metric, most_contenders)) {
    const Cell head{.text = study.contenders[contender].name, .marks = study.is_picked_on_test(contender) ? "†" : ""};
    std::vector<Cell>& row = values.rows.emplace_back(1, head);
    std::vector<Cell> choices{head};
    for (std::size_t i = 0; i < columns; ++i) {
      row.push_back(value_cell(study, study.testbeds[i], analysis.contests[metric][i], contender));
      choices.push_back({choice_of(study, analysis.contests[metric][i].standings[contender])});
    }
    if (study.contenders[contender].points.size() > 1) points.rows.push_back(std::move(choices));
  }
  const std::string omitted = omission(most_contenders, study.contenders.size(), "methods", "summary.csv") +
                              omission(columns, study.testbeds.size(), "networks", "summary.csv");
  values.caption = fmt::format("Mean {} ± standard deviation over the splits.{}{}{}", name,
                               sampling_note(analysis, metric), key_to_marks(analysis, values), omitted);
  const bool on_validation = study.protocol.tuning && !study.protocol.tuning->on_test;
  points.caption = fmt::format("The parameters behind the values of {}, {}.{}", name,
                               on_validation ? "as chosen most often on validation edges; (7/10) is on 7 of 10 splits"
                                             : "picked on the test edges (†)",
                               omitted);
  return {values, points};
}

Figure ranks_figure(const Study& study, const League& league, const std::string& metric) {
  constexpr std::size_t most_ranked = 50;
  const std::size_t count = std::min(league.order.size(), most_ranked);
  RankDiagram diagram{{}, {}, league.order.size(), league.critical_difference, {}};
  for (std::size_t first = 0; first < count; ++first) {
    diagram.names.push_back(marked_name(study, league.order[first]));
    diagram.ranks.push_back(league.mean_ranks[first]);
    std::size_t last = first;
    while (last + 1 < count && !league.separates(first, last + 1)) ++last;
    if (last > first && (diagram.groups.empty() || last > diagram.groups.back().second))
      diagram.groups.emplace_back(first, last);
  }
  std::string caption = fmt::format(
      "Mean rank by {} over {} networks; 1 is best. Friedman's test gives χ² = {} and p {}{}. A thick bar joins "
      "methods "
      "that Nemenyi's test cannot tell apart at {}.",
      metric, league.networks, rounded(league.chi_squared), league.p < 0.001 ? "" : "= ", p_text(league.p),
      significance_level);
  caption += key_to_dagger(study, league.order);
  if (!league.left_out.empty())
    caption += fmt::format(" Left out, for lack of a value on some split: {}.", names_of(study, league.left_out));
  return {
      metric + " ranks", caption + omission(count, league.order.size(), "methods", "summary.csv"), {}, {draw(diagram)}};
}

}  // namespace

Section metric_section(const Analysis& analysis, std::size_t metric) {
  const std::string& name = analysis.study.protocol.metrics[metric];
  const std::pair<Table, Table> tables = tables_of(analysis, metric);
  Section section{"Results by " + name, {{.table = tables.first}}};
  if (!tables.second.rows.empty())
    section.blocks.push_back({.fold = "The chosen parameters, shown in small type above", .table = tables.second});
  if (analysis.leagues[metric].is_tested())
    section.blocks.push_back(
        {.heading = "Ranks across networks", .figure = ranks_figure(analysis.study, analysis.leagues[metric], name)});
  return section;
}

}  // namespace kith::report
