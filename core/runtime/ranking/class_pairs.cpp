#include "class_pairs.hpp"

#include <kith/detail/batches.hpp>

namespace kith {
namespace {

// Counts the classes at both ends of these nodes' edges. A loop for each node would be too short to predict, so the
// near ends' classes are first written out, 16 at a time.
void count_ends(Graph graph, const DeclaredReach& reach, Node begin, Node end, std::uint64_t* counts) {
  const std::size_t classes = reach.class_count();
  Buffer<std::uint32_t> near;
  while (begin < end) {
    const Node* const far = graph.neighbours(begin).data();
    std::size_t size = 0;
    for (; begin < end && size < 1024; size += graph.degree(begin++)) {
      const std::size_t degree = graph.degree(begin);
      const std::uint32_t own = reach.class_of(begin);
      grow(near, size + degree + 16);
      for (std::size_t i = 0; i <= degree; i += 16) std::fill_n(&near[size + i], 16, own);
    }
    in_batches(
        size, [&](std::size_t i) { return near[i] * classes + reach.class_of(far[i]); },
        [counts](std::size_t /*i*/, std::size_t cell) { ++counts[cell]; });
  }
}

}  // namespace

ClassPairs ClassPairs::candidates(const PreparedIndex& index, std::span<const Pair> excluded,
                                  const Resources& resources) {
  const Nodes& nodes = index.nodes();
  const Graph graph = index.graph();
  const DeclaredReach& reach = index.reach();
  const unsigned classes = reach.class_count();
  ClassPairs pairs(classes);
  if (classes == 1) {
    pairs.row(0)[0] = nodes.pair_count() - graph.edges() - excluded.size();
    return pairs;
  }
  std::vector<std::uint64_t> first(classes);
  std::vector<std::uint64_t> second(classes);
  for (Node x = 0; x < graph.nodes(); ++x) ++(x < nodes.first_side() ? first : second)[reach.class_of(x)];
  for (unsigned a = 0; a < classes; ++a) {
    if (nodes.bipartite()) {
      for (unsigned b = 0; b < classes; ++b) pairs.row(a)[b] = first[a] * second[b];
    } else {
      for (unsigned b = 0; b < a; ++b) pairs.row(a)[b] = first[a] * first[b];
      pairs.row(a)[a] = first[a] * (first[a] - 1) / 2;
    }
  }
  for (Node x = 0; nodes.directed() && x < nodes.first_side(); ++x)
    --pairs.row(reach.class_of(x))[reach.class_of(nodes.other_role(x))];
  // Each edge is met at both its ends, so each excluded pair is counted twice too.
  std::vector<std::optional<ClassPairs>> twice(resources.threads);
  const auto counts_of = [&](unsigned worker) {
    return (twice[worker] ? *twice[worker] : twice[worker].emplace(classes)).row(0);
  };
  parallel_pieces(resources, graph.nodes(), 16'384, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    count_ends(graph, reach, static_cast<Node>(begin), static_cast<Node>(end), counts_of(worker));
  });
  parallel_pieces(resources, excluded.size(), 65'536, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    std::uint64_t* const counts = counts_of(worker);
    in_batches(
        end - begin,
        [&](std::size_t i) {
          return std::size_t{reach.class_of(excluded[begin + i].source)} * classes +
                 reach.class_of(excluded[begin + i].target);
        },
        [counts](std::size_t /*i*/, std::size_t cell) { counts[cell] += 2; });
  });
  ClassPairs all(classes);
  for (const std::optional<ClassPairs>& some : twice) {
    if (some) all.add(*some);
  }
  for (unsigned a = 0; a < classes; ++a) {
    for (unsigned b = 0; b <= a; ++b) pairs.row(a)[b] -= all.between(a, b) / 2;
  }
  return pairs;
}

}  // namespace kith
