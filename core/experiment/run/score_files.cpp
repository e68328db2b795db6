#include "score_files.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {
namespace {

struct Scored {
  Pair pair;
  double score;
  std::size_t row;
};

// Sorted and distinct.
std::vector<Scored> candidates_in(const PairFile& file, const Split& split) {
  const Pairs pairs = file.pairs_in(*split.nodes);
  std::vector<Scored> scored;
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    const Pair pair = ordered(pairs[row]);
    if (pair.target == PairFile::unknown)
      throw file.error(row, "has a node that the split lacks; use the names in `kith split`'s files");
    if (split.nodes->may_link(pair) && !split.train.view().linked(pair.source, pair.target))
      scored.push_back({pair, file.scores()[row], row});
  }
  std::ranges::stable_sort(scored, [](const Scored& a, const Scored& b) { return a.pair < b.pair; });
  const auto conflict = std::ranges::adjacent_find(scored, [](const Scored& a, const Scored& b) {
    return a.pair == b.pair && std::abs(a.score - b.score) > tie_tolerance * std::abs(a.score);
  });
  if (conflict != scored.end())
    throw file.error(conflict[1].row, "has another score further up; give each pair one, in either direction");
  const auto same_pair = [](const Scored& a, const Scored& b) { return a.pair == b.pair; };
  scored.erase(std::unique(scored.begin(), scored.end(), same_pair), scored.end());
  return scored;
}

// Null if it has none.
const double* score_of(const std::vector<Scored>& scored, Pair pair) {
  const auto found = std::ranges::lower_bound(scored, ordered(pair), std::less<>(), &Scored::pair);
  return found != scored.end() && found->pair == ordered(pair) ? &found->score : nullptr;
}

// The first pair that is to be ranked and has no score.
Pair first_missing(const std::vector<Scored>& scored, const Split& split) {
  const auto lacks = [&](Pair pair) { return score_of(scored, pair) == nullptr && !split.validation.contains(pair); };
  for (const EdgeList* listed : {&split.test, split.negatives ? &*split.negatives : &split.test}) {
    if (const Pair* const found = std::ranges::find_if(*listed, lacks); found != listed->end()) return *found;
  }
  const Nodes& nodes = *split.nodes;
  for (Node x = 0; x < nodes.first_side(); ++x) {
    for (Node y = nodes.bipartite() ? nodes.first_side() : x + 1; y < nodes.count(); ++y) {
      if (nodes.may_link({x, y}) && !split.train.view().linked(x, y) && lacks({x, y})) return {x, y};
    }
  }
  return {};
}

ExactRanking rank_whole(const PairFile& file, const std::vector<Scored>& scored, const Split& split, bool missing_last,
                        const Resources& resources) {
  std::vector<double> positives;
  std::vector<double> negatives;
  for (const auto& [pair, score, row] : scored) {
    if (split.test.contains(pair)) {
      positives.push_back(score);
    } else if (split.negatives ? split.negatives->contains(pair) : !split.validation.contains(pair)) {
      negatives.push_back(score);
    }
  }
  const std::uint64_t lacking_tests = split.test.size() - positives.size();
  const std::uint64_t lacking_negatives =
      (split.negatives ? split.negatives->size() : split.non_edges()) - negatives.size();
  if (lacking_tests + lacking_negatives > 0 && !missing_last) {
    throw invalid(fmt::format("{} has no score for {} and {}, such as {}; score them too, or add `missing: last`",
                              file.name(), counted(lacking_tests, "test edge"), counted(lacking_negatives, "non-edge"),
                              split.nodes->describe(first_missing(scored, split))));
  }
  ExactRanking ranking =
      positives.empty() ? ExactRanking{.levels = {}} : rank_scores(positives, negatives, resources.vector_bits);
  if (lacking_tests > 0) {
    ranking.levels.push_back({no_score, lacking_tests, negatives.size(), lacking_negatives});
  }
  ranking.positives = split.test.size();
  ranking.negatives = negatives.size() + lacking_negatives;
  return ranking;
}

using ScoreOf = std::function<double(Pair)>;

SmallRankings rank_nodes(const std::vector<Scored>& scored, const Split& split, const ScoreOf& score_or_last,
                         bool missing_last) {
  const Nodes& nodes = *split.nodes;
  const OwnedGraph test(nodes.count(), split.test);
  const OwnedGraph held_out(nodes.count(), split.held_out());
  SparseRows rows = SparseRows::of_entries(nodes.count(), nodes.count(), true, [&](const auto& visit) {
    for (const auto& [pair, score, row] : scored) {
      if (held_out.view().linked(pair.source, pair.target)) continue;
      visit(pair.source, pair.target, score);
      visit(pair.target, pair.source, score);
    }
  });
  const std::vector<Node> asking = asking_nodes(nodes, test.view());
  SmallRankings rankings = rankings_of(asking, test.view());
  for (std::size_t i = 0; i < asking.size(); ++i) {
    const Node x = asking[i];
    std::vector<double> positives;
    for (const Node y : test.view().neighbours(x)) positives.push_back(score_or_last({x, y}));
    const std::uint64_t negatives = nodes.partners(x) - split.train.view().degree(x) - held_out.view().degree(x);
    const TiedScores lacking{no_score, negatives - rows.length(x)};
    for (Node y = 0; !missing_last && lacking.count > 0 && y < nodes.count(); ++y) {
      if (nodes.may_link({x, y}) && !split.train.view().linked(x, y) && !held_out.view().linked(x, y))
        score_or_last({x, y});
    }
    rankings.fill(i, positives, rows.values_of(x), {&lacking, 1}, negatives);
  }
  return rankings;
}

}  // namespace

ExactRanking rank_score_file(const PairFile& file, const Split& split, bool missing_last, const RankingsWanted& wanted,
                             const Resources& resources) {
  require_something_to_rank(split);
  const std::vector<Scored> scored = candidates_in(file, split);
  ExactRanking ranking = wanted.whole ? rank_whole(file, scored, split, missing_last, resources) : ExactRanking();
  const auto score_or_last = [&](Pair pair) {
    const double* const score = score_of(scored, pair);
    if (score != nullptr || missing_last) return score == nullptr ? no_score : *score;
    throw invalid(
        fmt::format("{} has no score for {}, which a ranking of a node or an edge needs; score it too, or add "
                    "`missing: last`",
                    file.name(), split.nodes->describe(pair)));
  };
  if (wanted.of_edges && split.edge_negatives) {
    std::vector<double> scores;
    for (const Pair pair : concatenated(split.test, split.edge_negatives->pairs)) scores.push_back(score_or_last(pair));
    ranking.of_edges = rank_each_edge(*split.edge_negatives, scores);
  }
  if (wanted.needs_nodes(split)) ranking.of_nodes = rank_nodes(scored, split, score_or_last, missing_last);
  return ranking;
}

}  // namespace kith
