#pragma once

#include <kith/kernels/walk/twins.hpp>

#include <numeric>
#include <vector>

namespace kith::walk {

struct Range {
  Node begin = 0;
  Node end = 0;
};

// The graph renumbered for walking. Breadth-first order keeps a walk within a short range of numbers and in the
// cache; sorting short stretches of that order by degree makes the loops over neighbours predictable. Twins come last
// in the order, and are left out of the graph, in which their stand-in weighs as much as all of them. That pays only
// for dense walks, so a graph whose walks stay sparse keeps its numbers and its twins.
class WalkGraph {
 public:
  // `through` weighs the inner nodes of a walk; empty for all ones.
  WalkGraph(Graph original, std::span<const double> through, unsigned longest, bool renumber, const Alike& alike)
      : graph_(original), through_(through), renumbered_(renumber) {
    if (!renumber) {
      order_.resize(original.nodes());
      std::iota(order_.begin(), order_.end(), 0);
      return;
    }
    const Buffer<Node> stand_ins = choose_stand_ins(original, alike);
    choose_order(original, stand_ins);
    const auto distinct = static_cast<Node>(order_.size());
    copy_edges(original, stand_ins);
    graph_ = {distinct, offsets_.data(), neighbours_.data()};
    append_twins(stand_ins);
    if (!through.empty() || has_twins()) {
      for (Node x = 0; x < distinct; ++x)
        own_through_.push_back((through.empty() ? 1 : through[order_[x]]) * (1 + first_twin_[x + 1] - first_twin_[x]));
      through_ = own_through_;
    }
    find_extents();
    if (through.empty()) find_small_steps(longest);
  }
  WalkGraph(const WalkGraph&) = delete;
  WalkGraph& operator=(const WalkGraph&) = delete;

  static double bytes(Graph graph, bool renumber) {
    return renumber ? 88.0 * graph.nodes() + 8 * static_cast<double>(graph.edges()) : 4.0 * graph.nodes();
  }

  Graph graph() const { return graph_; }
  bool renumbered() const { return renumbered_; }
  // Null for all ones.
  const double* through() const { return through_.empty() ? nullptr : through_.data(); }
  // How many steps after the first from x give counts of walks below 2^31. None if walks have weights.
  unsigned small_steps(Node x) const { return small_steps_.empty() ? 0 : small_steps_[x]; }
  // through(), for those steps.
  const std::int32_t* whole_through() const { return whole_through_.empty() ? nullptr : whole_through_.data(); }

  std::span<const Node> order() const { return order_; }
  Node position(Node original) const { return renumbered_ ? position_[original] : original; }
  // The node of graph() that an original one walks as.
  Node walked(Node original) const { return renumbered_ ? walked_at_[position_[original]] : original; }

  bool has_twins() const { return graph_.nodes() < order_.size(); }
  // For each twin in the order, the original node that stands for it.
  std::span<const Node> stand_ins() const { return stand_ins_; }
  // These two need a renumbered graph. The positions of the twins of some nodes:
  Range twins_of(Range range) const { return {first_twin_[range.begin], first_twin_[range.end]}; }
  // For each position, the node that it walks as.
  const Node* walked_at() const { return walked_at_.data(); }

  // The weight of the walks that arrive at y by one more step.
  template <class ValueAt>
  double arriving(Node y, const ValueAt& value_at) const {
    double sum = 0;
    for (const Node z : graph_.neighbours(y)) sum += through_.empty() ? value_at(z) : through_[z] * value_at(z);
    return sum;
  }

  // Holds `range` and all its neighbours.
  Range widened(Range range) const {
    if (!renumbered_) return {0, graph_.nodes()};
    return {lowest_from_[range.begin], highest_up_to_[range.end - 1] + 1};
  }

 private:
  // A few twins would not pay for the weights that they bring.
  Buffer<Node> choose_stand_ins(Graph original, const Alike& alike) const {
    Buffer<Node> stand_ins = find_stand_ins(
        original, [&](Node x, Node y) { return (through_.empty() || through_[x] == through_[y]) && alike(x, y); });
    Node twins = 0;
    for (Node x = 0; x < original.nodes(); ++x) twins += stand_ins[x] == x ? 0 : 1;
    if (twins < original.nodes() / 32) std::iota(stand_ins.begin(), stand_ins.end(), 0);
    return stand_ins;
  }

  void choose_order(Graph original, std::span<const Node> stand_ins) {
    constexpr std::size_t stretch = 128;
    const auto by_degree = [original](Node x, Node y) {
      return Pair{original.degree(x), x} < Pair{original.degree(y), y};
    };
    position_.resize(original.nodes());  // marks the nodes seen, until the order is known
    for (Node x = 0; x < original.nodes(); ++x) position_[x] = stand_ins[x] == x ? 0 : 1;
    order_.reserve(original.nodes());
    for (Node root = 0; root < original.nodes(); ++root) {
      if (position_[root] != 0) continue;
      const std::size_t component = order_.size();
      position_[root] = 1;
      order_.push_back(root);
      for (std::size_t next = component; next < order_.size(); ++next) {
        for (const Node y : original.neighbours(order_[next])) {
          if (std::exchange(position_[y], 1) == 0) order_.push_back(y);
        }
      }
      for (std::size_t first = component; first < order_.size(); first += stretch) {
        std::sort(order_.data() + first, order_.data() + std::min(first + stretch, order_.size()), by_degree);
      }
    }
    for (Node x = 0; x < order_.size(); ++x) position_[order_[x]] = x;
  }

  void copy_edges(Graph original, std::span<const Node> stand_ins) {
    const auto for_edges = [&](const auto& visit) {
      for (Node x = 0; x < order_.size(); ++x) {
        for (const Node y : original.neighbours(order_[x])) {
          if (stand_ins[y] == y) visit(x, y);
        }
      }
    };
    // offsets_[x + 1] is x's cursor, and ends up at the end of x's neighbours.
    offsets_.assign(order_.size() + 2, 0);
    for_edges([&](Node x, Node /*y*/) { ++offsets_[x + 2]; });
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    neighbours_.resize(offsets_.back());
    for_edges([&](Node x, Node y) { neighbours_[offsets_[position_[y] + 1]++] = x; });
  }

  // In the order of their stand-ins.
  void append_twins(std::span<const Node> stand_ins) {
    const auto nodes = static_cast<Node>(stand_ins.size());
    // first_twin_[x + 1] is x's cursor likewise.
    first_twin_.assign(graph_.nodes() + 2, 0);
    first_twin_[0] = graph_.nodes();
    for (Node x = 0; x < nodes; ++x) first_twin_[position_[stand_ins[x]] + 2] += stand_ins[x] == x ? 0 : 1;
    std::partial_sum(first_twin_.begin(), first_twin_.end(), first_twin_.begin());
    order_.resize(nodes);
    walked_at_.resize(nodes);
    for (Node x = 0; x < nodes; ++x) {
      if (stand_ins[x] != x) order_[position_[x] = first_twin_[position_[stand_ins[x]] + 1]++] = x;
      walked_at_[position_[x]] = position_[stand_ins[x]];
    }
    for (Node position = graph_.nodes(); position < nodes; ++position)
      stand_ins_.push_back(stand_ins[order_[position]]);
  }

  void find_extents() {
    lowest_from_.resize(graph_.nodes());
    highest_up_to_.resize(graph_.nodes());
    Node highest = 0;
    for (Node x = 0; x < graph_.nodes(); ++x) {
      highest = std::max({highest, x, graph_.degree(x) == 0 ? x : graph_.neighbours(x).back()});
      highest_up_to_[x] = highest;
    }
    Node lowest = graph_.nodes();
    for (Node x = graph_.nodes(); x-- > 0;) {
      lowest = std::min({lowest, x, graph_.degree(x) == 0 ? x : graph_.neighbours(x).front()});
      lowest_from_[x] = lowest;
    }
  }

  // No node is reached by more walks than all that are one step shorter.
  void find_small_steps(unsigned longest) {
    whole_through_.assign(through_.begin(), through_.end());
    small_steps_.assign(graph_.nodes(), 0);
    Buffer<double> leaving(graph_.nodes(), 1);
    Buffer<double> longer(graph_.nodes());
    for (unsigned step = 0; step < std::min(longest - 1, 31U); ++step) {
      for (Node x = 0; x < graph_.nodes(); ++x) {
        longer[x] = arriving(x, [&](Node z) { return leaving[z]; });
        if (small_steps_[x] == step && longer[x] <= INT32_MAX) ++small_steps_[x];
      }
      leaving.swap(longer);
    }
  }

  Graph graph_;
  std::span<const double> through_;
  bool renumbered_;
  Buffer<Node> order_, position_, walked_at_, first_twin_, stand_ins_, neighbours_, lowest_from_, highest_up_to_;
  Buffer<std::uint64_t> offsets_;
  Buffer<double> own_through_;
  Buffer<std::int32_t> whole_through_;
  Buffer<std::uint8_t> small_steps_;
};

}  // namespace kith::walk
