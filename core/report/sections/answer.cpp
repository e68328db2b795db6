// Which method is best, and does its lead hold?
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "sections.hpp"

namespace kith::report {
namespace {

std::vector<std::size_t> leaders_of(const Contest& contest) {
  std::vector<std::size_t> leaders = contest.order;
  std::erase_if(leaders, [&](std::size_t contender) { return !contest.is_best(contender); });
  return leaders;
}

// How one contender stands to the others.
struct Relations {
  std::vector<std::size_t> behind, level, ahead, untested;

  std::string text(const Study& study) const {
    std::vector<std::string> parts;
    if (!behind.empty()) parts.push_back("significantly behind " + names_of(study, behind));
    if (!level.empty()) parts.push_back("not significantly different from " + names_of(study, level));
    if (!untested.empty()) parts.push_back("not tested against " + names_of(study, untested));
    if (parts.empty() && ahead.size() > 2) return fmt::format("significantly ahead of all {} others", ahead.size());
    if (!ahead.empty()) parts.push_back("significantly ahead of " + names_of(study, ahead));
    return joined(parts, "; ");
  }
};

std::string finding(const Study& study, const Contest& contest) {
  if (!contest.obstacle.empty()) return "Not tested: " + contest.obstacle + ".";
  std::vector<std::size_t> others = contest.order;
  for (std::size_t other = 0; other < contest.standings.size(); ++other) {
    if (std::ranges::count(contest.order, other) == 0) others.push_back(other);
  }
  Relations relations;
  std::string small_differences;
  for (const std::size_t other : others) {
    if (other == contest.reference) continue;
    const std::optional<Comparison>& made = contest.standings[other].comparison;
    (!made                       ? relations.untested
     : !made->is_significant()   ? relations.level
     : made->test.difference > 0 ? relations.ahead
                                 : relations.behind)
        .push_back(other);
    if (contest.hides_difference(other))
      small_differences += fmt::format(" It differs from {} by only {:.1e}.", study.contenders[other].name,
                                       std::abs(made.value().test.difference));
  }
  return fmt::format("On this network's edges, {} is {}.{}", study.contenders[contest.reference.value()].name,
                     relations.text(study), small_differences);
}

// To go before a plural.
std::string share_of(std::size_t some, std::size_t all) {
  if (some == all && all > 1) return all == 2 ? "both" : fmt::format("all {}", all);
  return some == 0 ? fmt::format("none of the {}", all) : fmt::format("{} of {}", some, all);
}

std::string headline(const Analysis& analysis, std::size_t metric, std::string_view places) {
  const Study& study = analysis.study;
  const std::vector<Contest>& contests = analysis.contests[metric];
  const std::string& name = study.protocol.metrics[metric];
  std::vector<std::size_t> wins(study.contenders.size()), leaders;
  for (const Contest& contest : contests) {
    for (const std::size_t leader : leaders_of(contest)) ++wins[leader];
  }
  const std::size_t most = std::ranges::max(wins);
  if (most == 0) return fmt::format("No method has a value for {} that comes from more than ties", name);
  for (std::size_t contender = 0; contender < wins.size(); ++contender) {
    if (wins[contender] == most) leaders.push_back(contender);
  }
  const std::string who = names_of(study, leaders);
  const char* const have = leaders.size() > 1 ? "share" : "has";
  if (contests.size() == 1) {
    const std::string value = measured(contests[0].standings[leaders[0]].summary.mean);
    if (wins.size() == 1) return fmt::format("{} reaches {} {} on {}", who, name, value, study.testbeds[0].title());
    return fmt::format("{} {} the highest {} on {}, {}", who, have, name, study.testbeds[0].title(), value);
  }
  if (wins.size() == 1) return fmt::format("{} is the only method measured by {}", who, name);
  const std::string where = share_of(most, contests.size());
  if (leaders.size() > 1 && most < contests.size())
    return fmt::format("No one method is best by {}: {} each lead on {} {}", name, who, where, places);
  if (2 * most <= contests.size())
    return fmt::format("No one method is best by {}: {} leads most often, on {} {}", name, who, where, places);
  return fmt::format("{} {} the highest {} on {} {}", who, have, name, where, places);
}

std::string within_networks(const Analysis& analysis, const std::vector<Contest>& contests, std::string_view places) {
  std::size_t tested = 0;
  std::size_t clear = 0;
  std::size_t beaten = 0;
  const auto beats_reference = [](const Standing& other) {
    return other.comparison && other.comparison->is_significant() && other.comparison->test.difference < 0;
  };
  for (const Contest& contest : contests) {
    tested += contest.obstacle.empty() ? 1 : 0;
    clear += contest.has_clear_lead() ? 1 : 0;
    beaten += std::ranges::any_of(contest.standings, beats_reference) ? 1 : 0;
  }
  if (contests.size() == 1 || tested == 0) return finding(analysis.study, contests[0]);
  const std::string share =
      fmt::format("{} {}{}", share_of(clear, tested), tested < contests.size() ? "tested " : "", places);
  if (!analysis.focus && clear == 0)
    return "Nowhere is the best method shown to be significantly ahead of every other.";
  if (!analysis.focus)
    return fmt::format(
        "Judged on its own edges alone, a network's best method is significantly ahead of every other on {}.", share);
  return fmt::format(
      "Judged on each network's own edges alone, {} is significantly ahead of every other method on {}, and "
      "significantly behind some method on {}.",
      analysis.study.contenders[*analysis.focus].name, share, beaten == 0 ? "none" : std::to_string(beaten));
}

std::string across_networks(const Analysis& analysis, const League& league) {
  const Study& study = analysis.study;
  if (league.networks < 2 || study.contenders.size() < 2) return "";
  if (league.networks < fewest_networks_to_test)
    return fmt::format("To test whether a lead holds across networks takes at least {} of them.",
                       fewest_networks_to_test);
  if (!league.is_tested()) return "Too few methods have values on every network for a test across them.";
  const auto tied = static_cast<std::size_t>(std::ranges::count(league.mean_ranks, league.mean_ranks[0]));
  std::string text = fmt::format("Across networks, {} {} the best mean rank, {:.2f}",
                                 names_of(study, std::span(league.order).first(tied)), tied > 1 ? "share" : "has",
                                 league.mean_ranks[0]);
  if (!league.left_out.empty())
    text += fmt::format(" (leaving out {}, for lack of values)", names_of(study, league.left_out));
  if (league.p >= significance_level)
    return text +
           fmt::format(", but the ranks differ no more than chance allows (Friedman's p = {}).", p_text(league.p));
  const auto focus = std::ranges::find(league.order, analysis.focus.value_or(league.order[0]));
  const std::size_t subject = focus == league.order.end() ? 0 : static_cast<std::size_t>(focus - league.order.begin());
  Relations relations;
  for (std::size_t place = 0; place < league.order.size(); ++place) {
    if (place == subject) continue;
    (!league.separates(subject, place) ? relations.level
     : place > subject                 ? relations.ahead
                                       : relations.behind)
        .push_back(league.order[place]);
  }
  return text +
         fmt::format(". By rank, {} is {}.", study.contenders[league.order[subject]].name, relations.text(study));
}

Table verdict_table(const Analysis& analysis, std::size_t metric) {
  const Study& study = analysis.study;
  const std::string subject = analysis.focus ? study.contenders[*analysis.focus].name : "the best";
  Table table{
      "",
      fmt::format("The lead is that of {} over its strongest rival; p is adjusted by Holm's method.{}", subject,
                  omission(most_testbeds, study.testbeds.size(), "networks", "comparisons.csv")),
      {"Network", "Best", study.protocol.metrics[metric], "Does the lead hold on these edges?", "Rival", "Lead", "p"},
      {},
      "llrplr"};
  for (std::size_t i = 0; i < std::min(study.testbeds.size(), most_testbeds); ++i) {
    const Contest& contest = analysis.contests[metric][i];
    std::vector<Cell>& row = table.rows.emplace_back(table.heads.size(), Cell{"–"});
    row[0] = {study.testbeds[i].title()};
    row[3] = {finding(study, contest)};
    if (contest.order.empty()) continue;
    row[1] = {names_of(study, leaders_of(contest))};
    row[2] = {measured(contest.standings[contest.order[0]].summary.mean)};
    const auto rival =
        std::ranges::find_if(contest.order, [&](std::size_t other) { return other != contest.reference; });
    if (rival == contest.order.end()) continue;
    row[4] = {study.contenders[*rival].name};
    if (const std::optional<Comparison>& made = contest.standings[*rival].comparison) {
      row[5] = {measured(made->test.difference)};
      row[6] = {p_text(made->adjusted_p)};
    }
  }
  return table;
}

}  // namespace

Section answer_section(const Analysis& analysis) {
  const Study& study = analysis.study;
  const char* const places = study.protocol.split.test.size() > 1 ? "settings" : "networks";
  std::vector<std::size_t> flattered;
  for (std::size_t contender = 0; contender < study.contenders.size(); ++contender) {
    if (study.is_picked_on_test(contender)) flattered.push_back(contender);
  }
  Section section{"Which method is best?"};
  for (std::size_t metric = 0; metric < analysis.contests.size(); ++metric) {
    Block& block = section.blocks.emplace_back(Block{headline(analysis, metric, places)});
    block.paragraphs = {within_networks(analysis, analysis.contests[metric], places) + " " +
                        across_networks(analysis, analysis.leagues[metric])};
    if (metric == 0 &&
        std::ranges::any_of(analysis.contests[0], [](const Contest& contest) { return contest.obstacle.empty(); })) {
      block.paragraphs.emplace_back(
          "All splits of a network share its edges. A test on one network shows that a lead does not come from how "
          "those edges were split, and not that it would hold on another network of the same kind.");
    }
    if (!flattered.empty()) {
      block.paragraphs.push_back(
          fmt::format("Caution: the parameters of {} were picked on the test edges. That flatters {}, and the tests do "
                      "not allow for it.",
                      names_of(study, flattered), flattered.size() > 1 ? "them" : "it"));
    }
    if (study.contenders.size() == 1) continue;
    block.table = verdict_table(analysis, metric);
    if (study.testbeds.size() > (metric == 0 ? 4 : 1)) block.fold = "Network by network";
  }
  return section;
}

}  // namespace kith::report
