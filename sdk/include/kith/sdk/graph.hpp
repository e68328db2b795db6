#pragma once

#include <kith/abi.h>
#include <kith/detail/costs.hpp>
#include <kith/sdk/error.hpp>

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
        neighbours_(graph.neighbours),
        predates_data_(graph.size < offsetof(kith_graph, past) + sizeof(void*)) {
    if (predates_data_) return;
    edge_weights_ = graph.edge_weights;
    edge_times_ = graph.edge_times;
    attributes_ = graph.attributes;
    directed_ = graph.directed != 0;
    past_ = graph.past;
  }

  Node nodes() const { return nodes_; }
  std::uint64_t edges() const { return offsets_[nodes_] / 2; }
  // 0, unless the network is declared bipartite: then links join only a node below this to one that is not.
  Node first_side() const { return first_side_; }
  // If so, x is a sender below first_side(), and first_side() + x is the same node as a receiver.
  bool directed() const { return directed_; }
  Node degree(Node x) const { return static_cast<Node>(offsets_[x + 1] - offsets_[x]); }
  // In ascending order.
  std::span<const Node> neighbours(Node x) const { return {neighbours_ + offsets_[x], neighbours_ + offsets_[x + 1]}; }
  // Where x's neighbours begin among all nodes' neighbours: an index for data kept for each end of each edge.
  std::uint64_t offset(Node x) const { return offsets_[x]; }

  // Whether the index's parameters `weight` or `half_life` are set. See kith/sdk/weights.hpp.
  bool weighted() const { return strengths_ != nullptr; }
  // Those weights, beside the neighbours; empty if the graph is not weighted.
  std::span<const double> weights(Node x) const {
    return weighted() ? std::span(weights_ + offsets_[x], degree(x)) : std::span<const double>();
  }
  double weight(Node x, std::size_t neighbour) const { return weighted() ? weights_[offsets_[x] + neighbour] : 1; }
  // The sum of a node's weights, or else its degree.
  double strength(Node x) const { return weighted() ? strengths_[x] : degree(x); }

  // The network's own data, in the order of edges_of(graph); empty if it has none. See kith_graph.
  std::span<const double> edge_weights() const { return {edge_weights_, edge_weights_ == nullptr ? 0 : edges()}; }
  std::span<const double> edge_times() const { return {edge_times_, edge_times_ == nullptr ? 0 : edges()}; }
  const kith_attributes* attributes() const { return attributes_; }
  // Null unless the links to find are the next ones in time. See kith/sdk/past.hpp.
  const kith_past* past() const { return past_; }
  // The error for an index that needs `what`, which is not here.
  Error lacks(const std::string& what, const std::string& remedy) const {
    return undefined("the index needs " + what +
                     (predates_data_ ? ", which this Kith cannot pass on; use one with plugin ABI 1.2 or later"
                                     : ", which the network lacks; " + remedy));
  }

  // Copies that differ in one respect.
  Graph with_first_side(Node count, bool directed = false) const {
    Graph copy = *this;
    copy.first_side_ = count;
    copy.directed_ = directed;
    return copy;
  }
  Graph with_edge_data(std::span<const double> weights, std::span<const double> times) const {
    Graph copy = *this;
    copy.edge_weights_ = weights.empty() ? nullptr : weights.data();
    copy.edge_times_ = times.empty() ? nullptr : times.data();
    return copy;
  }
  Graph with_attributes(const kith_attributes* attributes) const {
    Graph copy = *this;
    copy.attributes_ = attributes;
    return copy;
  }
  Graph with_past(const kith_past* past) const {
    Graph copy = *this;
    copy.past_ = past;
    return copy;
  }
  Graph with_weights(const double* beside_neighbours, const double* strengths) const {
    Graph copy = *this;
    copy.weights_ = beside_neighbours;
    copy.strengths_ = strengths;
    return copy;
  }

  bool linked(Node x, Node y) const {
    const std::span<const Node> around = neighbours(x);
    const Node* found = first_from(around, y);
    return found != around.data() + around.size() && *found == y;
  }

  // Calls visit(z) for each common neighbour z, in ascending order.
  template <class Visit>
  void common_neighbours(Node x, Node y, Visit&& visit) const {
    const bool x_is_smaller = degree(x) < degree(y);
    merge(neighbours(x_is_smaller ? x : y), neighbours(x_is_smaller ? y : x),
          [&](const Node* common, const Node* /*again*/) { visit(*common); });
  }

  // Calls visit(place in `few`, place in `many`) for each node that two ascending lists share.
  template <class Visit>
  static void merge(std::span<const Node> few, std::span<const Node> many, Visit&& visit) {
    const Node* a = few.data();
    const Node* b = many.data();
    const Node* const a_end = a + few.size();
    const Node* const b_end = b + many.size();
    const bool search = many.size() > costs::merge_ratio * few.size();  // merging would cost a hub's whole degree
    while (a != a_end && b != b_end) {
      if (search && (b = first_from({b, b_end}, *a)) == b_end) break;
      const Node u = *a;
      const Node v = *b;
      if (u == v) visit(a, b);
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

  kith_graph abi() const {
    return {sizeof(kith_graph), nodes_,      offsets_,    neighbours_,         first_side_, 0,
            edge_weights_,      edge_times_, attributes_, directed_ ? 1U : 0U, past_};
  }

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
  const double *weights_ = nullptr, *strengths_ = nullptr;
  const double *edge_weights_ = nullptr, *edge_times_ = nullptr;
  const kith_attributes* attributes_ = nullptr;
  const kith_past* past_ = nullptr;
  bool predates_data_ = false, directed_ = false;
};

}  // namespace kith
