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

  // Each is empty, or has a value for each edge, in their order.
  void set_edge_data(Buffer<double> weights, Buffer<double> times) {
    weights_ = std::move(weights);
    times_ = std::move(times);
  }

  Graph view() const {
    return Graph(static_cast<Node>(offsets_.size() - 1), offsets_.data(), neighbours_.data())
        .with_edge_data(weights_, times_);
  }

 private:
  Buffer<std::uint64_t> offsets_ = {0};
  Buffer<Node> neighbours_;
  Buffer<double> weights_, times_;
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

// The edges for which keep(place among the edges) holds, with their data, among the same nodes.
class Subgraph {
 public:
  template <class Keep>
  Subgraph(Graph whole, const Keep& keep) : whole_(whole) {
    const Edges all = edges_of(whole);
    Edges edges;
    Buffer<double> weights;
    Buffer<double> times;
    for (std::size_t edge = 0; edge < all.size(); ++edge) {
      if (!keep(edge)) continue;
      edges.push_back(all[edge]);
      if (!whole.edge_weights().empty()) weights.push_back(whole.edge_weights()[edge]);
      if (!whole.edge_times().empty()) times.push_back(whole.edge_times()[edge]);
    }
    part_ = OwnedGraph(whole.nodes(), edges);
    part_.set_edge_data(std::move(weights), std::move(times));
  }

  Graph view() const {
    return part_.view().with_first_side(whole_.first_side(), whole_.directed()).with_attributes(whole_.attributes());
  }

 private:
  Graph whole_;
  OwnedGraph part_;
};

}  // namespace kith
