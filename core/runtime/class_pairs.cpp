#include "class_pairs.hpp"

namespace kith {

ClassPairs ClassPairs::candidates(const PreparedIndex& index, std::span<const Pair> excluded,
                                  const Resources& resources) {
  const Nodes& nodes = index.nodes();
  const Graph graph = index.graph();
  const unsigned classes = index.class_count();
  ClassPairs pairs(classes);
  if (classes == 1) {
    pairs.row(0)[0] = nodes.pair_count() - graph.edges() - excluded.size();
    return pairs;
  }
  std::vector<std::uint64_t> first(classes);
  std::vector<std::uint64_t> second(classes);
  for (Node x = 0; x < graph.nodes(); ++x) ++(x < nodes.first_side() ? first : second)[index.class_of(x)];
  for (unsigned a = 0; a < classes; ++a) {
    if (nodes.bipartite()) {
      for (unsigned b = 0; b < classes; ++b) pairs.row(a)[b] = first[a] * second[b];
    } else {
      for (unsigned b = 0; b < a; ++b) pairs.row(a)[b] = first[a] * first[b];
      pairs.row(a)[a] = first[a] * (first[a] - 1) / 2;
    }
  }
  std::vector<std::optional<ClassPairs>> edges(resources.threads);
  parallel_pieces(resources, graph.nodes(), 16'384, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    if (!edges[worker]) edges[worker].emplace(classes);
    for (auto x = static_cast<Node>(begin); x < end; ++x) {
      std::uint64_t* const row = edges[worker]->row(index.class_of(x));
      for (const Node y : graph.neighbours(x)) {
        if (y > x) break;
        --row[index.class_of(y)];
      }
    }
  });
  for (const std::optional<ClassPairs>& some : edges) {
    if (some) pairs.add(*some);
  }
  for (const auto [x, y] : excluded) --pairs.row(index.class_of(x))[index.class_of(y)];
  return pairs;
}

}  // namespace kith
