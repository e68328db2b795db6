#include "analysis.hpp"

#include <kith/io/table_writer.hpp>
#include <kith/runtime/ranking.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace kith::report {
namespace {

// NaN for given splits whose sizes were not recorded.
double test_to_training(const Results& results, const CaseResults& in_case) {
  const auto origin = results.datasets.find(in_case.dataset);
  if (origin == results.datasets.end() || origin->second.given_splits ||
      results.protocol.split.method == SplitPlan::Method::per_node)
    return in_case.fact("test_edges") / in_case.fact("training_edges");
  const SplitPlan& plan = results.protocol.split;
  if (plan.method == SplitPlan::Method::kfold) return 1.0 / (plan.folds - 1.0);
  const Coordinates at = coordinates_of(in_case.setting);
  const double share = at.contains("test") ? parse_number(at.at("test")).value_or(unset) : plan.test[0];
  return share / (1 - share);
}

// A reference that was picked for being the best could have been any label, so its family is every pair.
void compare(CaseRanking& ranking, double ratio, bool was_named) {
  const std::size_t reference = ranking.reference.value();
  const std::vector<double>& own = ranking.standings[reference].values;
  std::vector<Comparison*> made;
  std::vector<double> p_values;
  for (std::size_t other = 0; other < ranking.standings.size(); ++other) {
    const std::vector<double>& others = ranking.standings[other].values;
    std::vector<double> differences;
    for (std::size_t split = 0; split < own.size(); ++split) {
      const double difference = own[split] - others[split];
      const bool is_rounding = std::abs(difference) <= tie_tolerance * std::abs(others[split]);
      if (std::isfinite(difference * difference)) differences.push_back(is_rounding ? 0 : difference);
    }
    const bool leads_by_ties = ranking.standings[other].warning.ranks_nothing && summarise(differences).mean < 0;
    if (other == reference || differences.size() < 2 || leads_by_ties) continue;
    made.push_back(&ranking.standings[other].comparison.emplace(
        Comparison{significance::corrected_t_test(differences, ratio), differences.size()}));
    p_values.push_back(made.back()->test.p);
  }
  const std::vector<double> adjusted =
      significance::holm(p_values, was_named ? 0 : made.size() * (made.size() + 1) / 2);
  for (std::size_t i = 0; i < made.size(); ++i) made[i]->adjusted_p = adjusted[i];
  if (made.empty()) ranking.obstacle = "no two methods that rank anything have values on two of the same splits";
}

CaseRanking ranking_of(const Analysis& analysis, const CaseResults& in_case, std::size_t metric) {
  const Results& results = analysis.results;
  CaseRanking ranking;
  std::size_t most_splits = 1;
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    Standing& standing = ranking.standings.emplace_back(Standing{results.shown(in_case, metric, label)});
    for (std::size_t split = 0; split < in_case.splits; ++split) {
      if (std::isnan(standing.values[split])) standing.points[split].reset();
    }
    most_splits = std::max(most_splits, standing.summary.count);
  }
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    Standing& standing = ranking.standings[label];
    standing.is_complete = standing.summary.count == most_splits;
    if (standing.is_complete && !standing.warning.ranks_nothing) ranking.order.push_back(label);
  }
  std::ranges::stable_sort(ranking.order, std::greater(),
                           [&](std::size_t label) { return ranking.standings[label].summary.mean; });
  const double ratio = test_to_training(results, in_case);
  if (!ranking.order.empty()) ranking.reference = analysis.focus.value_or(ranking.order[0]);
  if (!ranking.reference) {
    ranking.obstacle = "no method has a value that comes from more than ties";
  } else if (results.labels.size() == 1) {
    ranking.obstacle = "there is only one method";
  } else if (ranking.standings[*ranking.reference].summary.count == 0) {
    ranking.obstacle = results.labels[*ranking.reference].name + " has no value";
  } else if (ranking.standings[*ranking.reference].warning.ranks_nothing) {
    ranking.obstacle = results.labels[*ranking.reference].name + " ranks nothing";
  } else if (most_splits == 1) {
    ranking.obstacle = "one split cannot show whether a difference is real";
  } else if (!(ratio > 0 && std::isfinite(ratio))) {
    ranking.obstacle = "the sizes of the splits were not recorded";
  } else {
    compare(ranking, ratio, analysis.focus.has_value());
  }
  return ranking;
}

// The test fractions of one network are not independent evidence, so they make one block, of their mean.
OverallRanking overall_ranking_of(const Results& results, const std::vector<CaseRanking>& rankings) {
  std::map<std::pair<std::string, Coordinates>, std::vector<const CaseRanking*>> networks;
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    Coordinates at = coordinates_of(results.cases[i].setting);
    at.erase("test");
    if (!rankings[i].order.empty()) networks[{results.cases[i].dataset, at}].push_back(&rankings[i]);
  }
  OverallRanking overall;
  overall.networks = networks.size();
  std::vector<std::size_t> ranked;
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    const auto lacks = [&](const CaseRanking& held) {
      return !held.order.empty() && !held.standings[label].is_complete;
    };
    (std::ranges::any_of(rankings, lacks) ? overall.left_out : ranked).push_back(label);
  }
  if (ranked.size() < 2 || networks.empty()) return overall;
  std::vector<std::vector<double>> blocks;
  for (const auto& network : networks) {
    std::vector<double>& sums = blocks.emplace_back(ranked.size());
    for (const CaseRanking* const ranking : network.second) {
      for (std::size_t i = 0; i < ranked.size(); ++i) {
        const Standing& standing = ranking->standings[ranked[i]];
        sums[i] += standing.warning.ranks_nothing ? -HUGE_VAL : standing.summary.mean;
      }
    }
  }
  const significance::FriedmanTest test = significance::friedman_test(blocks);
  std::multimap<double, std::size_t> by_rank;
  for (std::size_t i = 0; i < ranked.size(); ++i) by_rank.emplace(test.mean_ranks[i], ranked[i]);
  for (const auto& [rank, label] : by_rank) {
    overall.mean_ranks.push_back(rank);
    overall.order.push_back(label);
  }
  if (!overall.is_tested()) return overall;
  overall.chi_squared = test.chi_squared;
  overall.p = test.p;
  overall.critical_difference = significance::critical_difference(ranked.size(), blocks.size(), significance_level);
  return overall;
}

}  // namespace

bool CaseRanking::is_best(std::size_t label) const {
  return std::ranges::count(order, label) > 0 && standings[label].summary.mean == standings[order[0]].summary.mean;
}

bool CaseRanking::hides_difference(std::size_t other) const {
  const std::optional<Comparison>& made = standings[other].comparison;
  return made && made->is_significant() && std::abs(made->test.difference) < 1e-4;
}

bool CaseRanking::has_clear_lead() const {
  for (std::size_t other = 0; other < standings.size(); ++other) {
    if (other == reference || standings[other].summary.count == 0 || standings[other].warning.ranks_nothing) continue;
    const std::optional<Comparison>& comparison = standings[other].comparison;
    if (!comparison || !comparison->is_significant() || comparison->test.difference < 0) return false;
  }
  return obstacle.empty();
}

bool OverallRanking::separates(std::size_t first, std::size_t second) const {
  return p < significance_level && std::abs(mean_ranks[first] - mean_ranks[second]) >= critical_difference;
}

std::vector<std::size_t> Analysis::foremost(std::size_t metric, std::size_t most) const {
  std::vector<double> beaten(results.labels.size());
  for (const CaseRanking& ranking : rankings[metric]) {
    for (std::size_t place = 0; place < ranking.order.size(); ++place)
      beaten[ranking.order[place]] += static_cast<double>(beaten.size() - place);
  }
  if (focus) beaten[*focus] = HUGE_VAL;
  std::vector<std::size_t> labels(beaten.size());
  std::iota(labels.begin(), labels.end(), 0);
  std::ranges::stable_sort(labels, std::greater(), [&](std::size_t label) { return beaten[label]; });
  labels.resize(std::min(most, labels.size()));
  return labels;
}

std::vector<std::size_t> Analysis::featured(std::size_t metric, std::size_t most) const {
  std::vector<std::size_t> labels = foremost(metric, most);
  std::ranges::sort(labels);
  return labels;
}

Analysis analyse(const Results& results, const Resources& resources) {
  Analysis analysis{results, {}, {}, {}};
  const auto focus = std::ranges::find(results.labels, results.protocol.compare, &Label::text);
  if (focus != results.labels.end()) analysis.focus = focus - results.labels.begin();
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
    std::vector<CaseRanking>& rankings = analysis.rankings.emplace_back();
    for (const CaseResults& in_case : results.cases) {
      resources.stop_if_cancelled();
      rankings.push_back(ranking_of(analysis, in_case, metric));
    }
    analysis.overall.push_back(overall_ranking_of(results, rankings));
  }
  return analysis;
}

std::string comparisons_csv(const Analysis& analysis) {
  const Results& results = analysis.results;
  std::string csv;
  TableWriter table(TableFormat::csv,
                    {"dataset", "setting", "metric", "label", "other", "n", "difference", "low", "high", "t", "p",
                     "p_holm", "picked_on_test"},
                    [&](std::string_view piece) { csv += piece; });
  for (std::size_t i = 0; i < results.cases.size(); ++i) {
    for (std::size_t metric = 0; metric < analysis.rankings.size(); ++metric) {
      const CaseRanking& ranking = analysis.rankings[metric][i];
      for (std::size_t other = 0; other < ranking.standings.size(); ++other) {
        const std::optional<Comparison>& made = ranking.standings[other].comparison;
        if (!made) continue;
        const std::size_t reference = ranking.reference.value();
        table.text(results.cases[i].dataset).text(results.cases[i].setting).text(results.metrics[metric]);
        table.text(results.labels[reference].name).text(results.labels[other].name);
        table.number(static_cast<double>(made->splits)).number(made->test.difference);
        table.number(made->test.low).number(made->test.high).number(made->test.t).number(made->test.p);
        constexpr std::array whose{"neither", "label", "other", "both"};
        table.number(made->adjusted_p)
            .text(
                whose.at((results.is_picked_on_test(reference) ? 1 : 0) + (results.is_picked_on_test(other) ? 2 : 0)));
      }
    }
  }
  table.finish();
  return csv;
}

}  // namespace kith::report
