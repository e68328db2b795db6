#include "score_files.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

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

// The first pair that is to be ranked and has no score.
Pair first_missing(const std::vector<Scored>& scored, const Split& split) {
  const auto lacks = [&](Pair pair) {
    const auto found =
        std::partition_point(scored.begin(), scored.end(), [pair](const Scored& it) { return it.pair < pair; });
    return found == scored.end() || !(found->pair == pair);
  };
  for (const EdgeList* listed : {&split.test, split.negatives ? &*split.negatives : &split.test}) {
    if (const Pair* const found = std::ranges::find_if(*listed, lacks); found != listed->end()) return *found;
  }
  const Nodes& nodes = *split.nodes;
  for (Node x = 0; x < nodes.first_side(); ++x) {
    for (Node y = nodes.bipartite() ? nodes.first_side() : x + 1; y < nodes.count(); ++y) {
      if (!split.train.view().linked(x, y) && lacks({x, y})) return {x, y};
    }
  }
  return {};
}

}  // namespace

ExactRanking rank_score_file(const PairFile& file, const Split& split, bool missing_last, const Resources& resources) {
  require_something_to_rank(split);
  const std::vector<Scored> scored = candidates_in(file, split);
  std::vector<double> positives;
  std::vector<double> negatives;
  for (const auto& [pair, score, row] : scored) {
    if (split.test.contains(pair)) {
      positives.push_back(score);
    } else if (!split.negatives || split.negatives->contains(pair)) {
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
    ranking.levels.push_back(
        {std::numeric_limits<double>::lowest(), lacking_tests, negatives.size(), lacking_negatives});
  }
  ranking.positives = split.test.size();
  ranking.negatives = negatives.size() + lacking_negatives;
  return ranking;
}

}  // namespace kith
