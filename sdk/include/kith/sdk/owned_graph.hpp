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
      : OwnedGraph(nodes, edges, 1, [](const auto& work) { work(0); }) {}

  // The same in `parts`: for_parts(work) calls work(part) for each, in parallel if it likes.
  template <class ForParts>
  OwnedGraph(Node nodes, std::span<const Pair> edges, std::size_t parts, const ForParts& for_parts)
      : neighbours_(2 * edges.size()) {
    // cursors[part][x + 1] is where the part writes x's next neighbour. The last part's end up as the offsets.
    std::vector<Buffer<std::uint64_t>> cursors(parts);
    const auto edges_of_part = [&](std::size_t part) {
      return edges.first(edges.size() * (part + 1) / parts).subspan(edges.size() * part / parts);
    };
    for_parts([&](std::size_t part) {
      cursors[part].assign(std::size_t{nodes} + 1, 0);
      std::uint64_t* const counts = cursors[part].data() + 1;
      for (const auto [x, y] : edges_of_part(part)) {
        ++counts[x];
        ++counts[y];
      }
    });
    std::uint64_t next = 0;
    for (std::size_t x = 1; x <= nodes; ++x) {
      for (Buffer<std::uint64_t>& own : cursors) {
        const std::uint64_t count = std::exchange(own[x], next);
        next += count;
      }
    }
    for_parts([&](std::size_t part) {
      std::uint64_t* const own = cursors[part].data() + 1;
      Node* const neighbours = neighbours_.data();
      const std::span<const Pair> some = edges_of_part(part);
      for (std::size_t i = 0; i < some.size(); ++i) {
        // On a large graph, both a target's cursor and its list are far from the cache.
        if (i + 64 < some.size()) {
          __builtin_prefetch(own + some[i + 64].target, 1);
          __builtin_prefetch(neighbours + own[some[i + 32].target], 1);
        }
        const auto [x, y] = some[i];
        neighbours[own[x]++] = y;
        neighbours[own[y]++] = x;
      }
    });
    offsets_ = std::move(cursors.back());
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
