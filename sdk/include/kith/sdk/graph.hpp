#pragma once

#include <kith/abi.h>
#include <kith/detail/costs.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

constexpr bool operator==(kith_pair a, kith_pair b) { return a.source == b.source && a.target == b.target; }
constexpr bool operator<(kith_pair a, kith_pair b) {
  return (std::uint64_t{a.source} << 32U | a.target) < (std::uint64_t{b.source} << 32U | b.target);
}

namespace kith {

using Node = kith_node;
using Pair = kith_pair;

inline constexpr Node max_nodes = 999'999'999;

// A view of a simple undirected graph. Pass it by value.
class Graph {
 public:
  Graph() = default;
  Graph(Node nodes, const std::uint64_t* offsets, const Node* neighbours)
      : nodes_(nodes), offsets_(offsets), neighbours_(neighbours) {}
  explicit Graph(const kith_graph& graph)
      : nodes_(graph.node_count),
        first_side_(graph.first_side),
        offsets_(graph.offsets),
        neighbours_(graph.neighbours) {}

  Node nodes() const { return nodes_; }
  std::uint64_t edges() const { return offsets_[nodes_] / 2; }
  // 0, unless the network is declared bipartite: then links join only a node below this to one that is not.
  Node first_side() const { return first_side_; }
  Graph with_first_side(Node count) const {
    return Graph({sizeof(kith_graph), nodes_, offsets_, neighbours_, count, 0});
  }
  Node degree(Node x) const { return static_cast<Node>(offsets_[x + 1] - offsets_[x]); }
  // In ascending order.
  std::span<const Node> neighbours(Node x) const { return {neighbours_ + offsets_[x], neighbours_ + offsets_[x + 1]}; }
  // Where x's neighbours begin among all nodes' neighbours: an index for data kept for each end of each edge.
  std::uint64_t offset(Node x) const { return offsets_[x]; }

  bool linked(Node x, Node y) const {
    const std::span<const Node> around = neighbours(x);
    const Node* found = first_from(around, y);
    return found != around.data() + around.size() && *found == y;
  }

  // Calls visit(z) for each common neighbour z, in ascending order.
  template <class Visit>
  void common_neighbours(Node x, Node y, Visit&& visit) const {
    const bool x_is_smaller = degree(x) < degree(y);
    const std::span<const Node> few = neighbours(x_is_smaller ? x : y);
    const std::span<const Node> many = neighbours(x_is_smaller ? y : x);
    const Node* a = few.data();
    const Node* b = many.data();
    const Node* const a_end = a + few.size();
    const Node* const b_end = b + many.size();
    const bool search = many.size() > costs::merge_ratio * few.size();  // merging would cost a hub's whole degree
    while (a != a_end && b != b_end) {
      if (search && (b = first_from({b, b_end}, *a)) == b_end) break;
      const Node u = *a;
      const Node v = *b;
      if (u == v) visit(u);
      a += u <= v;
      b += v <= u;
    }
  }

  // For a loop that is at pairs[i]: on a large graph it would otherwise wait for each pair's lists in turn.
  void prefetch_ahead(std::span<const Pair> pairs, std::size_t i) const {
    if (i + 16 >= pairs.size()) return;
    for (const Node x : {pairs[i + 16].source, pairs[i + 16].target}) __builtin_prefetch(offsets_ + x);
    for (const Node x : {pairs[i + 8].source, pairs[i + 8].target}) __builtin_prefetch(neighbours_ + offsets_[x]);
  }

  // Likewise before the rows of these nodes, which read their neighbours' lists.
  void prefetch_paths(std::span<const Node> sources) const {
    for (const Node x : sources) {
      for (const Node z : neighbours(x)) __builtin_prefetch(neighbours_ + offsets_[z]);
    }
  }

  static std::size_t count_below(std::span<const Node> sorted, Node limit) {
    return static_cast<std::size_t>(first_from(sorted, limit) - sorted.data());
  }

  kith_graph abi() const { return {sizeof(kith_graph), nodes_, offsets_, neighbours_, first_side_, 0}; }

 private:
  // std::lower_bound without its unpredictable branches.
  static const Node* first_from(std::span<const Node> sorted, Node wanted) {
    const Node* first = sorted.data();
    std::size_t count = sorted.size();
    for (; count > 1; count -= count / 2) first += first[count / 2 - 1] < wanted ? count / 2 : 0;
    return first + (count == 1 && *first < wanted);
  }

  Node nodes_ = 0, first_side_ = 0;
  const std::uint64_t* offsets_ = nullptr;
  const Node* neighbours_ = nullptr;
};

}  // namespace kith
