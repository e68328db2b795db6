#pragma once

#include <kith/detail/list_builder.hpp>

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
      : OwnedGraph(nodes, edges, 1, [](std::size_t tasks, const auto& work) {
          for (std::size_t task = 0; task < tasks; ++task) work(task);
        }) {}

  // The same for several threads: for_tasks(count, work) calls work(task) for each, in parallel if it likes.
  template <class ForTasks>
  OwnedGraph(Node nodes, std::span<const Pair> edges, std::size_t threads, const ForTasks& for_tasks)
      : offsets_(std::size_t{nodes} + 1), neighbours_(2 * edges.size()) {
    offsets_[0] = 0;
    detail::ListBuilder(edges, threads, offsets_, neighbours_.data()).build(for_tasks);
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
