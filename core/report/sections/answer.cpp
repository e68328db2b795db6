// Which method is best, and does its lead hold?
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "sections.hpp"

namespace kith::report {
namespace {

std::vector<std::size_t> leaders_of(const CaseRanking& ranking) {
  std::vector<std::size_t> leaders = ranking.order;
  std::erase_if(leaders, [&](std::size_t label) { return !ranking.is_best(label); });
  return leaders;
}

// How one label stands to the others.
struct Relations {
  std::vector<std::size_t> behind, level, ahead, untested;

  std::string text(const Results& results) const {
    std::vector<std::string> parts;
    if (!behind.empty()) parts.push_back("significantly behind " + names_of(results, behind));
    if (!level.empty()) parts.push_back("not significantly different from " + names_of(results, level));
    if (!untested.empty()) parts.push_back("not tested against " + names_of(results, untested));
    if (parts.empty() && ahead.size() > 2) return fmt::format("significantly ahead of all {} others", ahead.size());
    if (!ahead.empty()) parts.push_back("significantly ahead of " + names_of(results, ahead));
    return joined(parts, "; ");
  }
};

std::string finding(const Results& results, const CaseRanking& ranking) {
  if (!ranking.obstacle.empty()) return "Not tested: " + ranking.obstacle + ".";
  std::vector<std::size_t> others = ranking.order;
  for (std::size_t other = 0; other < ranking.standings.size(); ++other) {
    if (std::ranges::count(ranking.order, other) == 0) others.push_back(other);
  }
  Relations relations;
  std::string small_differences;
  for (const std::size_t other : others) {
    if (other == ranking.reference) continue;
    const std::optional<Comparison>& made = ranking.standings[other].comparison;
    (!made                       ? relations.untested
     : !made->is_significant()   ? relations.level
     : made->test.difference > 0 ? relations.ahead
                                 : relations.behind)
        .push_back(other);
    if (ranking.hides_difference(other))
      small_differences += fmt::format(" It differs from {} by only {:.1e}.", results.labels[other].name,
                                       std::abs(made.value().test.difference));
  }
  return fmt::format("On this network's edges, {} is {}.{}", results.labels[ranking.reference.value()].name,
                     relations.text(results), small_differences);
}

// To go before a plural.
std::string share_of(std::size_t some, std::size_t all) {
  if (some == all && all > 1) return all == 2 ? "both" : fmt::format("all {}", all);
  return some == 0 ? fmt::format("none of the {}", all) : fmt::format("{} of {}", some, all);
}

std::string headline(const Analysis& analysis, std::size_t metric, std::string_view places) {
  const Results& results = analysis.results;
  const std::vector<CaseRanking>& rankings = analysis.rankings[metric];
  const std::string& name = results.metrics[metric];
  std::vector<std::size_t> wins(results.labels.size()), leaders;
  for (const CaseRanking& ranking : rankings) {
    for (const std::size_t leader : leaders_of(ranking)) ++wins[leader];
  }
  const std::size_t most = std::ranges::max(wins);
  if (most == 0) return fmt::format("No method has a value for {} that comes from more than ties", name);
  for (std::size_t label = 0; label < wins.size(); ++label) {
    if (wins[label] == most) leaders.push_back(label);
  }
  const std::string who = names_of(results, leaders);
  const char* const have = leaders.size() > 1 ? "share" : "has";
  if (rankings.size() == 1) {
    const std::string value = measured(rankings[0].standings[leaders[0]].summary.mean);
    if (wins.size() == 1) return fmt::format("{} reaches {} {} on {}", who, name, value, results.cases[0].title());
    return fmt::format("{} {} the highest {} on {}, {}", who, have, name, results.cases[0].title(), value);
  }
  if (wins.size() == 1) return fmt::format("{} is the only method measured by {}", who, name);
  const std::string where = share_of(most, rankings.size());
  if (leaders.size() > 1 && most < rankings.size())
    return fmt::format("No one method is best by {}: {} each lead on {} {}", name, who, where, places);
  if (2 * most <= rankings.size())
    return fmt::format("No one method is best by {}: {} leads most often, on {} {}", name, who, where, places);
  return fmt::format("{} {} the highest {} on {} {}", who, have, name, where, places);
}

std::string within_networks(const Analysis& analysis, const std::vector<CaseRanking>& rankings,
                            std::string_view places) {
  std::size_t tested = 0;
  std::size_t clear = 0;
  std::size_t beaten = 0;
  const auto beats_reference = [](const Standing& other) {
    return other.comparison && other.comparison->is_significant() && other.comparison->test.difference < 0;
  };
  for (const CaseRanking& ranking : rankings) {
    tested += ranking.obstacle.empty() ? 1 : 0;
    clear += ranking.has_clear_lead() ? 1 : 0;
    beaten += std::ranges::any_of(ranking.standings, beats_reference) ? 1 : 0;
  }
  if (rankings.size() == 1 || tested == 0) return finding(analysis.results, rankings[0]);
  const std::string share =
      fmt::format("{} {}{}", share_of(clear, tested), tested < rankings.size() ? "tested " : "", places);
  if (!analysis.focus && clear == 0)
    return "Nowhere is the best method shown to be significantly ahead of every other.";
  if (!analysis.focus)
    return fmt::format(
        "Judged on its own edges alone, a network's best method is significantly ahead of every other on {}.", share);
  return fmt::format(
      "Judged on each network's own edges alone, {} is significantly ahead of every other method on {}, and "
      "significantly behind some method on {}.",
      analysis.results.labels[*analysis.focus].name, share, beaten == 0 ? "none" : std::to_string(beaten));
}

std::string across_networks(const Analysis& analysis, const OverallRanking& overall) {
  const Results& results = analysis.results;
  if (overall.networks < 2 || results.labels.size() < 2) return "";
  if (overall.networks < fewest_networks_to_test)
    return fmt::format("To test whether a lead holds across networks takes at least {} of them.",
                       fewest_networks_to_test);
  if (!overall.is_tested()) return "Too few methods have values on every network for a test across them.";
  const auto tied = static_cast<std::size_t>(std::ranges::count(overall.mean_ranks, overall.mean_ranks[0]));
  std::string text = fmt::format("Across networks, {} {} the best mean rank, {:.2f}",
                                 names_of(results, std::span(overall.order).first(tied)), tied > 1 ? "share" : "has",
                                 overall.mean_ranks[0]);
  if (!overall.left_out.empty())
    text += fmt::format(" (leaving out {}, for lack of values)", names_of(results, overall.left_out));
  if (overall.p >= significance_level)
    return text +
           fmt::format(", but the ranks differ no more than chance allows (Friedman's p = {}).", p_text(overall.p));
  const auto focus = std::ranges::find(overall.order, analysis.focus.value_or(overall.order[0]));
  const std::size_t subject =
      focus == overall.order.end() ? 0 : static_cast<std::size_t>(focus - overall.order.begin());
  Relations relations;
  for (std::size_t place = 0; place < overall.order.size(); ++place) {
    if (place == subject) continue;
    (!overall.separates(subject, place) ? relations.level
     : place > subject                  ? relations.ahead
                                        : relations.behind)
        .push_back(overall.order[place]);
  }
  return text +
         fmt::format(". By rank, {} is {}.", results.labels[overall.order[subject]].name, relations.text(results));
}

Table verdict_table(const Analysis& analysis, std::size_t metric) {
  const Results& results = analysis.results;
  const std::string subject = analysis.focus ? results.labels[*analysis.focus].name : "the best";
  Table table{"",
              fmt::format("The lead is that of {} over its strongest rival; p is adjusted by Holm's method.{}", subject,
                          omission(most_cases, results.cases.size(), "networks", "comparisons.csv")),
              {"Network", "Best", results.metrics[metric], "Does the lead hold on these edges?", "Rival", "Lead", "p"},
              {},
              "llrplr"};
  for (std::size_t i = 0; i < std::min(results.cases.size(), most_cases); ++i) {
    const CaseRanking& ranking = analysis.rankings[metric][i];
    std::vector<Cell>& row = table.rows.emplace_back(table.heads.size(), Cell{"–"});
    row[0] = {results.cases[i].title()};
    row[3] = {finding(results, ranking)};
    if (ranking.order.empty()) continue;
    row[1] = {names_of(results, leaders_of(ranking))};
    row[2] = {measured(ranking.standings[ranking.order[0]].summary.mean)};
    const auto rival =
        std::ranges::find_if(ranking.order, [&](std::size_t other) { return other != ranking.reference; });
    if (rival == ranking.order.end()) continue;
    row[4] = {results.labels[*rival].name};
    if (const std::optional<Comparison>& made = ranking.standings[*rival].comparison) {
      row[5] = {measured(made->test.difference)};
      row[6] = {p_text(made->adjusted_p)};
    }
  }
  return table;
}

}  // namespace

Section answer_section(const Analysis& analysis) {
  const Results& results = analysis.results;
  const char* const places = results.protocol.split.test.size() > 1 ? "settings" : "networks";
  std::vector<std::size_t> flattered;
  for (std::size_t label = 0; label < results.labels.size(); ++label) {
    if (results.is_picked_on_test(label)) flattered.push_back(label);
  }
  Section section{"Which method is best?"};
  for (std::size_t metric = 0; metric < analysis.rankings.size(); ++metric) {
    Block& block = section.blocks.emplace_back(Block{headline(analysis, metric, places)});
    block.paragraphs = {within_networks(analysis, analysis.rankings[metric], places) + " " +
                        across_networks(analysis, analysis.overall[metric])};
    if (metric == 0 && std::ranges::any_of(analysis.rankings[0],
                                           [](const CaseRanking& ranking) { return ranking.obstacle.empty(); })) {
      block.paragraphs.emplace_back(
          "All splits of a network share its edges. A test on one network shows that a lead does not come from how "
          "those edges were split, and not that it would hold on another network of the same kind.");
    }
    if (!flattered.empty()) {
      block.paragraphs.push_back(
          fmt::format("Caution: the parameters of {} were picked on the test edges. That flatters {}, and the tests do "
                      "not allow for it.",
                      names_of(results, flattered), flattered.size() > 1 ? "them" : "it"));
    }
    if (results.labels.size() == 1) continue;
    block.table = verdict_table(analysis, metric);
    if (results.cases.size() > (metric == 0 ? 4 : 1)) block.fold = "Network by network";
  }
  return section;
}

}  // namespace kith::report
