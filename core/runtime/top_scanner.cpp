#include "top_scanner.hpp"

#include <cmath>
#include <limits>

namespace kith {

FarScores::FarScores(const PreparedIndex& index) {
  if (!index.has_classes()) return;
  const unsigned classes = index.class_count();
  require_memory(16.0 * classes * classes, index.resources().memory, "the scores of the classes");
  members.resize(classes);
  for (Node x = 0; x < index.graph().nodes(); ++x) members[index.class_of(x)].push_back(x);
  std::vector<double> scores(classes);
  for (unsigned a = 0; a < classes; ++a) {
    index.score_classes(0, a, scores);
    std::vector<Against>& row = best_first.emplace_back();
    for (unsigned b = 0; b < classes; ++b) {
      if (!std::isfinite(scores[b]))
        throw index.misbehaviour("gives a pair of classes a score that is NaN or infinite");
      if (scores[b] != 0) row.push_back({scores[b], b});
    }
    std::ranges::stable_sort(row, std::greater<>(), &Against::score);
  }
}

Search::Search(const PreparedIndex& prepared, Scope how, std::size_t most, const Edges& excluded_edges)
    : index(prepared),
      scope(how),
      count(std::max<std::uint64_t>(1, std::min<std::uint64_t>(most, index.nodes().pair_count()))),
      // Where distant pairs score 0, a negative score is worse than nothing.
      floor(index.distance() == 0 || index.has_classes() ? -std::numeric_limits<double>::infinity() : 0),
      excluded(index.graph().nodes(), excluded_edges),
      far(index) {}

TopScanner::TopScanner(const Search& search)
    : RowScanner(search.index, search.excluded.view()),
      search_(search),
      lists_(search.scope == Scope::each_node ? KITH_MAX_SOURCES : 1, Shortlist(search.count, search.floor)),
      delivered_(search.index.has_classes() ? search.index.graph().nodes() : 0, 0) {}

std::vector<Prediction> TopScanner::best_for(Node x, std::size_t count) {
  list(0).keep(std::min<std::size_t>(count, index().graph().nodes()));
  scan({&x, 1}, false);
  return list(0).take();
}

void TopScanner::open(const kith_block& block) {
  if (!index().has_classes()) return;
  const auto lanes = static_cast<Lanes>(((1U << block.source_count) - 1) << block.first_source);
  for (const Node y : std::span(block.targets, block.target_count)) {
    if (delivered_[y] == 0) touched_.push_back(y);
    delivered_[y] |= lanes;
  }
}

void TopScanner::put(const kith_block& block, unsigned /*point*/, const double* scores) {
  for (unsigned column = 0; column < block.source_count; ++column) {
    const unsigned lane = block.first_source + column;
    double bar = list(lane).bar();
    for (std::size_t t = 0; t < block.target_count; ++t) {
      const double score = scores[t * block.source_count + column];
      if (score < bar && score >= std::numeric_limits<double>::lowest()) [[likely]] {
        continue;
      }
      if (score == 0 || !is_candidate(lane, block.targets[t])) continue;
      const Pair pair{source(lane), block.targets[t]};
      if (!std::isfinite(score)) throw index().not_finite(score, pair);
      list(lane).offer({search_.scope == Scope::each_pair_once ? ordered(pair) : pair, score});
      bar = list(lane).bar();
    }
  }
}

bool TopScanner::is_candidate(unsigned lane, Node y) const {
  return (ruled_out(y) >> lane & 1U) == 0 &&
         !(search_.scope == Scope::chosen_rows && y < source(lane) && search_.chosen[y]);
}

void TopScanner::finish_sources() {
  if (!index().has_classes()) return;
  for (unsigned lane = 0; lane < source_count(); ++lane) offer_far_pairs(lane);
  for (const Node y : touched_) delivered_[y] = 0;
  touched_.clear();
}

void TopScanner::offer_far_pairs(unsigned lane) {
  const Node x = source(lane);
  const Nodes& nodes = index().nodes();
  const bool on_first = x < nodes.first_side();
  const Node end = on_first ? nodes.count() : nodes.first_side();
  Node begin = nodes.bipartite() && on_first ? nodes.first_side() : 0;
  if (search_.scope == Scope::chosen_rows && all_chosen_) begin = std::max(begin, x);
  for (const auto [score, node_class] : search_.far.best_first[index().class_of(x)]) {
    if (score < list(lane).bar()) return;
    const std::vector<Node>& members = search_.far.members[node_class];
    for (auto y = std::ranges::lower_bound(members, begin); y != members.end() && *y < end; ++y) {
      if ((delivered_[*y] >> lane & 1U) == 0 && is_candidate(lane, *y) && !list(lane).offer({{x, *y}, score})) break;
    }
  }
}

}  // namespace kith
