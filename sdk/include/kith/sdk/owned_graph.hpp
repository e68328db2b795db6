#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <numeric>

namespace kith {

// Any pairs of nodes, in any order.
using Pairs = Buffer<Pair>;
// Pairs with source < target, sorted and distinct.
using Edges = Buffer<Pair>;

constexpr Pair ordered(Pair pair) { return pair.source < pair.target ? pair : Pair{pair.target, pair.source}; }

// The arrays behind a Graph.
class OwnedGraph {
 public:
  OwnedGraph() = default;
  // `edges` are Edges: being sorted, they fill every list in ascending order.
  OwnedGraph(Node nodes, std::span<const Pair> edges)
      : offsets_(std::size_t{nodes} + 2, 0), neighbours_(2 * edges.size()) {
    for (const auto [x, y] : edges) {
      ++offsets_[x + 2];
      ++offsets_[y + 2];
    }
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    // offsets_[x + 1] is x's cursor, and ends up at the end of x's neighbours.
    for (const auto [x, y] : edges) {
      neighbours_[offsets_[x + 1]++] = y;
      neighbours_[offsets_[y + 1]++] = x;
    }
    offsets_.pop_back();
  }

  Graph view() const { return {static_cast<Node>(offsets_.size() - 1), offsets_.data(), neighbours_.data()}; }

 private:
  Buffer<std::uint64_t> offsets_ = {0};
  Buffer<Node> neighbours_;
};

inline Edges edges_of(Graph graph) {
  Edges edges;
  edges.reserve(graph.edges());
  for (Node x = 0; x < graph.nodes(); ++x) {
    for (const Node y : graph.neighbours(x)) {
      if (x < y) edges.push_back({x, y});
    }
  }
  return edges;
}

}  // namespace kith
