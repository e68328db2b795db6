#include "list_order.hpp"

#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/ranking.hpp>

#include <algorithm>

namespace kith {
namespace {

std::uint64_t candidates_of(const Search& search, Node x) {
  const Nodes& nodes = search.index.nodes();
  const Graph graph = search.index.graph();
  const auto is_new = [&](Node y) { return nodes.may_link({x, y}) && !graph.linked(x, y); };
  return nodes.partners(x) - graph.degree(x) - std::ranges::count_if(excluded_for(search.excluded.view(), x), is_new);
}

// The first `most` candidates that score 0.
std::vector<Prediction> first_zeros(const Search& search, std::span<const Node> sources, std::size_t most) {
  const PreparedIndex& index = search.index;
  std::vector<Prediction> zeros;
  Pairs pairs;
  std::size_t batch = most;
  const auto score_batch = [&] {
    index.poll();
    Buffer<double> scores(pairs.size());
    score_here(index, pairs, scores.data());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (scores[i] == 0) zeros.push_back({pairs[i], 0});
    }
    pairs.clear();
    batch = std::min<std::size_t>(4 * batch, 65'536);
  };
  for (const Node x : sources) {
    for (Node y = 0; y < index.nodes().count() && zeros.size() < most; ++y) {
      const bool counts_from_y =
          y < x && (search.scope == Scope::chosen_rows ? search.chosen[y] : search.scope != Scope::each_node);
      if (counts_from_y || !index.nodes().may_link({x, y}) || index.graph().linked(x, y) ||
          std::ranges::binary_search(excluded_for(search.excluded.view(), x), y))
        continue;
      pairs.push_back({x, y});
      if (pairs.size() >= batch) score_batch();
    }
  }
  score_batch();
  return zeros;
}

}  // namespace

void level_ties(std::span<Prediction> list) {
  // Most lists need nothing, which a loop with no branch can tell.
  bool any = false;
  for (std::size_t i = 1; i < list.size(); ++i) {
    const double gap = std::abs(list[i].score - list[i - 1].score);
    any |= static_cast<int>(gap > 0) & static_cast<int>(gap <= 4 * tie_tolerance * std::abs(list[i].score));
  }
  for (std::size_t first = 0, end = 1; any && end < list.size(); first = end++) {
    bool differ = false;
    for (; end < list.size() &&
           std::abs(list[end].score - list[first].score) <= tie_tolerance * std::abs(list[first].score);
         ++end)
      differ |= list[end].score != list[first].score;
    if (!differ) continue;
    const std::span<Prediction> tied = list.subspan(first, end - first);
    std::sort(tied.begin(), tied.end(), [](const Prediction& a, const Prediction& b) { return a.pair < b.pair; });
    for (Prediction& prediction : tied) prediction.score = tied[0].score;
  }
}

void place_zeros(std::vector<Prediction>& list, const Search& search, std::size_t count, std::span<const Node> sources,
                 std::optional<std::uint64_t> negatives) {
  const auto first_negative = std::ranges::find_if(list, [](const Prediction& it) { return it.score < 0; });
  const auto positives = static_cast<std::size_t>(first_negative - list.begin());
  if (first_negative == list.end()) return;
  std::optional<std::uint64_t> zeros;
  if (negatives) {
    std::uint64_t candidates = 0;
    for (const Node x : sources) candidates += candidates_of(search, x);
    zeros = candidates / (search.scope == Scope::each_node ? 1 : 2) - positives - *negatives;
  }
  if (zeros == 0) return;
  std::vector<Prediction> found;
  if (zeros < count - positives) found = first_zeros(search, sources, count - positives);
  if (zeros.value_or(found.size()) >= count - positives) return list.resize(positives);
  list.insert(first_negative, found.begin(), found.end());
  list.resize(std::min(list.size(), count));
}

}  // namespace kith
