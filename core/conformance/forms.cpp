#include "forms.hpp"

#include <kith/runtime/pair_scoring.hpp>

#include <algorithm>
#include <set>

namespace kith::conformance {
namespace {

// Writes what rows deliver into a list of scores.
struct Collector {
  const PreparedIndex& index;
  std::span<const Pair> pairs;
  bool earlier_only;
  Buffer<double> scores = far_scores(index, pairs);
  std::vector<Node> sources = {};
  kith_block block = {};

  void put(unsigned point, const double* delivered) {
    for (const Node y : std::span(block.targets, block.target_count)) {
      for (const Node x : std::span(sources).subspan(block.first_source, block.source_count)) {
        const double score = *delivered++;
        // Whole rows give each pair from both ends, so look at the end that earlier rows do not.
        if ((index.reach().position_of(y) < index.reach().position_of(x)) != earlier_only) continue;
        const auto found = std::lower_bound(pairs.begin(), pairs.end(), ordered({x, y}));
        if (found != pairs.end() && *found == ordered({x, y}))
          scores[point * pairs.size() + static_cast<std::size_t>(found - pairs.begin())] = score;
      }
    }
  }

  static Collector& of(const kith_row_sink* sink) { return *static_cast<Collector*>(sink->host_data); }
};

}  // namespace

Buffer<double> scores_by_pairs(const PreparedIndex& index, std::span<const Pair> pairs) {
  Buffer<double> scores(pairs.size() * index.points());
  score_here(index, pairs, scores.data());
  return scores;
}

Buffer<double> far_scores(const PreparedIndex& index, std::span<const Pair> pairs) {
  Buffer<double> scores;
  std::vector<double> against(index.reach().class_count());
  for (unsigned point = 0; point < index.points(); ++point) {
    for (const auto [x, y] : pairs) {
      index.score_classes(point, index.reach().class_of(x), against);
      scores.push_back(against[index.reach().class_of(y)]);
    }
  }
  return scores;
}

Buffer<double> scores_by_rows(const PreparedIndex& index, std::span<const Pair> pairs, bool earlier_only) {
  Collector collector{index, pairs, earlier_only};
  const kith_row_sink sink{
      .size = sizeof sink,
      .open = [](const kith_row_sink* self, const kith_block* block) { Collector::of(self).block = *block; },
      .put = [](const kith_row_sink* self, unsigned point,
                const double* scores) { Collector::of(self).put(point, scores); },
      .host_data = &collector};
  const PreparedIndex::Scratch scratch = index.scratch();
  for (Node position = 0; position < index.graph().nodes();) {
    collector.sources.clear();
    while (collector.sources.size() < KITH_MAX_SOURCES && position < index.graph().nodes())
      collector.sources.push_back(index.reach().node_at(position++));
    index.score_rows(scratch, collector.sources, earlier_only, sink);
  }
  return collector.scores;
}

Pairs pairs_beyond(const Sample& sample, unsigned distance) {
  const Graph graph = sample.graph.view();
  std::vector<std::set<Node>> within(graph.nodes());
  for (Node x = 0; x < graph.nodes(); ++x) {
    within[x] = {x};
    for (unsigned step = 0; step < std::min(distance, graph.nodes()); ++step) {
      for (const Node y : std::set(within[x])) within[x].insert(graph.neighbours(y).begin(), graph.neighbours(y).end());
    }
  }
  Pairs beyond = sample.non_edges;
  std::erase_if(beyond, [&](Pair pair) { return within[pair.source].contains(pair.target); });
  return beyond;
}

}  // namespace kith::conformance
