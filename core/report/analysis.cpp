#include "analysis.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kith::report {
namespace {

ShownPoints shown_points(const Study& study, const Testbed& testbed, std::size_t metric, std::size_t contender) {
  if (study.protocol.tuning) {
    const auto found = testbed.chosen.find({metric, contender});
    return found == testbed.chosen.end() ? ShownPoints() : found->second;
  }
  const std::vector<std::size_t>& points = study.contenders[contender].points;
  std::vector<Summary> summaries(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) summaries[i] = summarise(testbed.values_of(0, points[i]));
  const std::size_t best = points[best_summary(summaries)];
  ShownPoints shown(testbed.values_of(metric, best).size(), best);
  return shown;
}

// NaN for given splits whose sizes were not recorded.
double test_to_training(const Protocol& protocol, const Testbed& testbed) {
  const auto origin = protocol.datasets.find(testbed.dataset);
  if (origin == protocol.datasets.end() || origin->second.given_splits)
    return testbed.fact("test_edges") / testbed.fact("training_edges");
  const SplitPlan& plan = protocol.split;
  if (plan.method == SplitPlan::Method::kfold) return 1.0 / (plan.folds - 1.0);
  const double share = testbed.at.contains("test") ? parse_number(testbed.at.at("test")).value_or(unset) : plan.test[0];
  return share / (1 - share);
}

// A reference that was picked for being the best could have been any contender, so its family is every pair.
void compare(Contest& contest, const std::vector<std::vector<double>>& values, double ratio, bool was_named) {
  const std::size_t reference = contest.reference.value();
  std::vector<Comparison*> made;
  std::vector<double> p_values;
  for (std::size_t other = 0; other < values.size(); ++other) {
    std::vector<double> differences;
    for (std::size_t split = 0; split < std::min(values[reference].size(), values[other].size()); ++split) {
      const double difference = values[reference][split] - values[other][split];
      const bool is_rounding = std::abs(difference) <= tie_tolerance * std::abs(values[other][split]);
      if (std::isfinite(difference * difference)) differences.push_back(is_rounding ? 0 : difference);
    }
    const bool leads_by_ties = contest.standings[other].remark.ranks_nothing && summarise(differences).mean < 0;
    if (other == reference || differences.size() < 2 || leads_by_ties) continue;
    made.push_back(&contest.standings[other].comparison.emplace(
        Comparison{significance::corrected_t_test(differences, ratio), differences.size()}));
    p_values.push_back(made.back()->test.p);
  }
  const std::vector<double> adjusted =
      significance::holm(p_values, was_named ? 0 : made.size() * (made.size() + 1) / 2);
  for (std::size_t i = 0; i < made.size(); ++i) made[i]->adjusted_p = adjusted[i];
  if (made.empty()) contest.obstacle = "no two methods that rank anything have values on two of the same splits";
}

Contest contest_of(const Analysis& analysis, const Testbed& testbed, std::size_t metric) {
  const Study& study = analysis.study;
  Contest contest;
  std::vector<std::vector<double>> values(study.contenders.size());
  std::size_t most_splits = 1;
  for (std::size_t contender = 0; contender < values.size(); ++contender) {
    const ShownPoints points = shown_points(study, testbed, metric, contender);
    std::vector<Remark> remarks;
    for (std::size_t split = 0; split < points.size(); ++split) {
      const auto measured = points[split] ? testbed.values_of(metric, *points[split]) : std::span<const double>();
      values[contender].push_back(split < measured.size() ? measured[split] : unset);
      if (std::isnan(values[contender].back())) continue;
      const auto remark = testbed.remarks.find({points[split].value(), split});
      remarks.push_back(remark == testbed.remarks.end() ? Remark() : remark->second);
    }
    Standing& standing = contest.standings.emplace_back();
    standing.summary = summarise(values[contender]);
    standing.remark = Remark::mean_of(remarks);
    standing.point = usual_point(points);
    standing.times_chosen = static_cast<std::size_t>(std::ranges::count(points, standing.point));
    most_splits = std::max(most_splits, standing.summary.count);
  }
  for (std::size_t contender = 0; contender < values.size(); ++contender) {
    Standing& standing = contest.standings[contender];
    standing.is_complete = standing.summary.count == most_splits;
    if (standing.is_complete && !standing.remark.ranks_nothing) contest.order.push_back(contender);
  }
  std::ranges::stable_sort(contest.order, std::greater(),
                           [&](std::size_t contender) { return contest.standings[contender].summary.mean; });
  const double ratio = test_to_training(study.protocol, testbed);
  if (!contest.order.empty()) contest.reference = analysis.focus.value_or(contest.order[0]);
  if (!contest.reference) {
    contest.obstacle = "no method has a value that comes from more than ties";
  } else if (values.size() == 1) {
    contest.obstacle = "there is only one method";
  } else if (contest.standings[*contest.reference].summary.count == 0) {
    contest.obstacle = study.contenders[*contest.reference].name + " has no value";
  } else if (contest.standings[*contest.reference].remark.ranks_nothing) {
    contest.obstacle = study.contenders[*contest.reference].name + " ranks nothing";
  } else if (most_splits == 1) {
    contest.obstacle = "one split cannot show whether a difference is real";
  } else if (!(ratio > 0 && std::isfinite(ratio))) {
    contest.obstacle = "the sizes of the splits were not recorded";
  } else {
    compare(contest, values, ratio, analysis.focus.has_value());
  }
  return contest;
}

// The test fractions of one network are not independent evidence, so they make one block, of their mean.
League league_of(const Study& study, const std::vector<Contest>& contests) {
  std::map<std::pair<std::string, Coordinates>, std::vector<const Contest*>> networks;
  for (std::size_t i = 0; i < contests.size(); ++i) {
    Coordinates at = study.testbeds[i].at;
    at.erase("test");
    if (!contests[i].order.empty()) networks[{study.testbeds[i].dataset, at}].push_back(&contests[i]);
  }
  League league;
  league.networks = networks.size();
  std::vector<std::size_t> ranked;
  for (std::size_t contender = 0; contender < study.contenders.size(); ++contender) {
    const auto lacks = [&](const Contest& held) {
      return !held.order.empty() && !held.standings[contender].is_complete;
    };
    (std::ranges::any_of(contests, lacks) ? league.left_out : ranked).push_back(contender);
  }
  if (ranked.size() < 2 || networks.empty()) return league;
  std::vector<std::vector<double>> blocks;
  for (const auto& network : networks) {
    std::vector<double>& sums = blocks.emplace_back(ranked.size());
    for (const Contest* const contest : network.second) {
      for (std::size_t i = 0; i < ranked.size(); ++i) {
        const Standing& standing = contest->standings[ranked[i]];
        sums[i] += standing.remark.ranks_nothing ? -HUGE_VAL : standing.summary.mean;
      }
    }
  }
  const significance::FriedmanTest test = significance::friedman_test(blocks);
  std::multimap<double, std::size_t> by_rank;
  for (std::size_t i = 0; i < ranked.size(); ++i) by_rank.emplace(test.mean_ranks[i], ranked[i]);
  for (const auto& [rank, contender] : by_rank) {
    league.mean_ranks.push_back(rank);
    league.order.push_back(contender);
  }
  if (!league.is_tested()) return league;
  league.chi_squared = test.chi_squared;
  league.p = test.p;
  league.critical_difference = significance::critical_difference(ranked.size(), blocks.size(), significance_level);
  return league;
}

}  // namespace

bool Contest::is_best(std::size_t contender) const {
  return std::ranges::count(order, contender) > 0 &&
         standings[contender].summary.mean == standings[order[0]].summary.mean;
}

bool Contest::hides_difference(std::size_t other) const {
  const std::optional<Comparison>& made = standings[other].comparison;
  return made && made->is_significant() && std::abs(made->test.difference) < 1e-4;
}

bool Contest::has_clear_lead() const {
  for (std::size_t other = 0; other < standings.size(); ++other) {
    if (other == reference || standings[other].summary.count == 0 || standings[other].remark.ranks_nothing) continue;
    const std::optional<Comparison>& comparison = standings[other].comparison;
    if (!comparison || !comparison->is_significant() || comparison->test.difference < 0) return false;
  }
  return obstacle.empty();
}

bool League::separates(std::size_t first, std::size_t second) const {
  return p < significance_level && std::abs(mean_ranks[first] - mean_ranks[second]) >= critical_difference;
}

std::vector<std::size_t> Analysis::foremost(std::size_t metric, std::size_t most) const {
  std::vector<double> beaten(study.contenders.size());
  for (const Contest& contest : contests[metric]) {
    for (std::size_t place = 0; place < contest.order.size(); ++place)
      beaten[contest.order[place]] += static_cast<double>(beaten.size() - place);
  }
  if (focus) beaten[*focus] = HUGE_VAL;
  std::vector<std::size_t> contenders(beaten.size());
  std::iota(contenders.begin(), contenders.end(), 0);
  std::ranges::stable_sort(contenders, std::greater(), [&](std::size_t contender) { return beaten[contender]; });
  contenders.resize(std::min(most, contenders.size()));
  return contenders;
}

std::vector<std::size_t> Analysis::featured(std::size_t metric, std::size_t most) const {
  std::vector<std::size_t> contenders = foremost(metric, most);
  std::ranges::sort(contenders);
  return contenders;
}

Analysis analyse(const Study& study, const Resources& resources) {
  Analysis analysis{study, {}, {}, {}};
  const auto focus = std::ranges::find(study.contenders, study.protocol.compare, &Contender::label);
  if (focus != study.contenders.end()) analysis.focus = focus - study.contenders.begin();
  for (std::size_t metric = 0; metric < study.protocol.metrics.size(); ++metric) {
    std::vector<Contest>& contests = analysis.contests.emplace_back();
    for (const Testbed& testbed : study.testbeds) {
      resources.stop_if_cancelled();
      contests.push_back(contest_of(analysis, testbed, metric));
    }
    analysis.leagues.push_back(league_of(study, contests));
  }
  return analysis;
}

std::string comparisons_csv(const Analysis& analysis) {
  const Study& study = analysis.study;
  std::string csv;
  TableWriter table(TableFormat::csv,
                    {"dataset", "setting", "metric", "label", "other", "n", "difference", "low", "high", "t", "p",
                     "p_holm", "picked_on_test"},
                    [&](std::string_view piece) { csv += piece; });
  for (std::size_t i = 0; i < study.testbeds.size(); ++i) {
    for (std::size_t metric = 0; metric < analysis.contests.size(); ++metric) {
      const Contest& contest = analysis.contests[metric][i];
      for (std::size_t other = 0; other < contest.standings.size(); ++other) {
        const std::optional<Comparison>& made = contest.standings[other].comparison;
        if (!made) continue;
        const std::size_t reference = contest.reference.value();
        table.text(study.testbeds[i].dataset).text(study.testbeds[i].setting).text(study.protocol.metrics[metric]);
        table.text(study.contenders[reference].name).text(study.contenders[other].name);
        table.number(static_cast<double>(made->splits)).number(made->test.difference);
        table.number(made->test.low).number(made->test.high).number(made->test.t).number(made->test.p);
        constexpr std::array whose{"neither", "label", "other", "both"};
        table.number(made->adjusted_p)
            .text(whose.at((study.is_picked_on_test(reference) ? 1 : 0) + (study.is_picked_on_test(other) ? 2 : 0)));
      }
    }
  }
  table.finish();
  return csv;
}

}  // namespace kith::report
