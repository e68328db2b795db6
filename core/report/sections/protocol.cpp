// The protocol, in words fit for a paper's methods section.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "sections.hpp"

namespace kith::report {
namespace {

constexpr std::size_t most_listed = 50;

std::string datasets_where(const Results& results, bool DatasetOrigin::* holds) {
  std::vector<std::string> names;
  for (const auto& [name, origin] : results.datasets) {
    if (origin.*holds) names.push_back(name);
  }
  return listed(names, most_listed);
}

std::string splitting(const SplitPlan& plan) {
  std::vector<std::string> shares;
  for (const double share : plan.test) shares.push_back(fmt::format("{:.6g}%", 100 * share));
  const std::string share = listed(shares, 12) + (shares.size() > 1 ? " in turn" : "");
  const std::string times = plan.repeats > 1 ? fmt::format(", {} times over", plan.repeats) : "";
  if (plan.method == SplitPlan::Method::kfold)
    return fmt::format(" Edges were divided at random into {} folds{}, and each fold in turn was the test set.",
                       plan.folds, times);
  if (plan.method == SplitPlan::Method::temporal)
    return fmt::format(
        " The newest {} of the edges were the test set, less those with a node that had no earlier edge.", share);
  if (plan.method == SplitPlan::Method::per_node) {
    return fmt::format(
        " Of each node's edges, {} were held out as the test set{}: the newest, or where there were no times a random "
        "choice.",
        plan.leave == 0 ? share : fmt::format("up to {}", plan.leave), times);
  }
  return fmt::format(" A random {} of the edges were held out as the test set{}{}.", share, times,
                     plan.keep_connected ? ", such that no component came apart" : "");
}

std::string data_sentences(const Results& results) {
  const Protocol& protocol = results.protocol;
  std::vector<std::string> names;
  for (const auto& [name, origin] : results.datasets) {
    const std::string draws = origin.repeats > 1 ? fmt::format(" {} times", origin.repeats) : "";
    names.push_back(origin.generated ? fmt::format("{} (generated{})", name, draws) : name);
  }
  const std::string directed = datasets_where(results, &DatasetOrigin::directed);
  std::string text = fmt::format("We evaluated link prediction on {}, taken as simple{}.", listed(names, most_listed),
                                 directed.empty() ? " and undirected" : ", with direction kept in " + directed);
  if (const std::string described = datasets_where(results, &DatasetOrigin::has_attributes); !described.empty())
    text += fmt::format(" The nodes of {} had attributes.", described);
  if (const std::string giant = datasets_where(results, &DatasetOrigin::giant); !giant.empty())
    text += fmt::format(" We kept only the giant component of {}.", giant);
  if (std::ranges::any_of(results.datasets, [](const auto& named) { return !named.second.given_splits; }))
    text += splitting(protocol.split);
  const std::string given = datasets_where(results, &DatasetOrigin::given_splits);
  if (!given.empty()) text += fmt::format(" For {}, we used the given splits.", given);
  text += " Each index saw only the training graph, and test edges were ranked against ";
  text +=
      !protocol.negatives
          ? "every non-edge"
          : fmt::format("a sample of up to {}, drawn {}", counted(protocol.negatives->count, "non-edge"),
                        protocol.negatives->like == Sampling::degree ? "by the degrees of their ends" : "uniformly");
  text += given.empty() ? "." : ", or against a split's own negatives if it came with them.";
  if (const std::string sided = datasets_where(results, &DatasetOrigin::bipartite); !sided.empty())
    text += fmt::format(" In {}, only pairs across the two sides counted.", sided);
  if (const std::string own = datasets_where(results, &DatasetOrigin::has_validation); !own.empty())
    text += fmt::format(" The given validation edges of {} were neither trained on nor taken for non-edges.", own);
  return text;
}

std::string entry_text(const IndexEntry& entry) {
  if (entry.index == "scores") return entry.label_pattern + " (scores computed elsewhere, on the same splits)";
  std::vector<std::string> parts;
  if (entry.label_pattern != entry.index) parts.push_back(entry.index);
  for (const auto& [name, values] : entry.values) {
    parts.push_back(values.size() > 6 ? fmt::format("{} at {} values from {} to {}", name, values.size(),
                                                    values.front(), values.back())
                                      : fmt::format("{} = {}", name, joined(values)));
  }
  if (!entry.stages.empty()) parts.push_back("tuned by " + joined(entry.stages, ", then "));
  return parts.empty() ? entry.label_pattern : fmt::format("{} ({})", entry.label_pattern, joined(parts, "; "));
}

std::string scope_sentences(const Results& results) {
  const auto any_ends_with = [&](std::string_view suffix) {
    return std::ranges::any_of(results.metrics, [suffix](const std::string& name) { return name.ends_with(suffix); });
  };
  std::string text;
  if (any_ends_with("/node"))
    text +=
        " A metric with /node is the mean over nodes, each with its test edges ranked against all its own non-edges.";
  if (!any_ends_with("/edge")) return text;
  const std::string own = datasets_where(results, &DatasetOrigin::has_edge_negatives);
  return text + " A metric with /edge is the mean over test edges, each ranked alone against all its node's non-edges" +
         (own.empty() ? "." : fmt::format(", or in {} against the negatives that came with it.", own));
}

std::string method_sentences(const Results& results) {
  std::vector<std::string> entries(results.entries.size());
  std::ranges::transform(results.entries, entries.begin(), entry_text);
  const std::string text =
      fmt::format(" We measured {} by {}.", listed(entries, most_listed), listed(results.metrics, most_listed)) +
      scope_sentences(results);
  const std::string own = datasets_where(results, &DatasetOrigin::has_validation);
  const std::optional<Tuning>& tuning = results.protocol.tuning;
  const std::string by =
      tuning && !tuning->metric ? "value of each metric" : results.metrics[tuning ? *tuning->metric : 0];
  const std::string choice =
      results.points.size() == results.labels.size() ? ""
      : tuning && !tuning->on_test
          ? fmt::format(
                " For each split, parameters were chosen by the {} on {:.6g}% of the training edges, held out for "
                "validation{}.",
                by, 100 * tuning->validation, own.empty() ? "" : ", or in " + own + " on the given validation edges")
          : fmt::format(
                " Parameters were chosen by the best mean {} on the test edges, so those results are optimistic.", by);
  return text + choice;
}

std::string test_sentences(const Analysis& analysis) {
  const auto any_tested = [](const std::vector<CaseRanking>& rankings) {
    return std::ranges::any_of(rankings, [](const CaseRanking& ranking) { return ranking.obstacle.empty(); });
  };
  std::string text;
  if (std::ranges::any_of(analysis.rankings, any_tested)) {
    text += fmt::format(
        " On each network, {} was compared with every other on the same splits by the two-sided corrected resampled "
        "t-test "
        "(Nadeau and Bengio 2003) at the {} level, with Holm's adjustment for {} within each network and metric. That "
        "test is about the network's own edges alone.",
        analysis.focus ? "the method " + analysis.results.labels[*analysis.focus].name : "the best method",
        significance_level, analysis.focus ? "those comparisons" : "all pairs of methods");
  }
  if (std::ranges::any_of(analysis.overall, &OverallRanking::is_tested)) {
    text +=
        " Across networks, the methods that had values throughout were ranked by their means and compared by "
        "Friedman's "
        "test and then Nemenyi's (Demšar 2006).";
  }
  return text;
}

}  // namespace

Section protocol_section(const Analysis& analysis) {
  const Results& results = analysis.results;
  return {"Protocol",
          {{.paragraphs = {data_sentences(results) + method_sentences(results) + test_sentences(analysis) +
                           fmt::format(" We used Kith {} with seed {}.", results.version, results.protocol.seed)}}}};
}

}  // namespace kith::report
