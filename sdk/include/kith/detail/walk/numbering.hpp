#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace kith::walk {

struct Range {
  Node begin = 0;
  Node end = 0;

  // Empty, at its own beginning or after, if the two share nothing.
  Range within(Range other) const {
    const Node first = std::max(begin, other.begin);
    return {first, std::max(first, std::min(end, other.end))};
  }
};

using Alike = std::function<bool(Node, Node)>;

// For each node, the node that stands for it: an earlier one that has the same neighbours and is `alike`, or else
// itself. Real networks have many such twins, mostly leaves of one hub.
inline Buffer<Node> find_stand_ins(Graph graph, const Alike& alike) {
  struct Slot {
    Node node = 0, members = 0;
  };
  Buffer<Node> stand_ins(graph.nodes());
  Node twins = 0;
  std::vector<Slot> slots(std::bit_ceil(2 * std::size_t{graph.nodes()}));
  for (Node x = 0; x < graph.nodes(); ++x) {
    stand_ins[x] = x;
    const std::span<const Node> around = graph.neighbours(x);
    if (around.empty()) continue;
    std::uint64_t hash = 0;
    for (const Node y : around) hash = (hash + y + 1) * 0x9E3779B97F4A7C15U;
    // A slot goes to the latest node that finds no twin there, so a few twins are missed, and none costs a search.
    Slot& slot = slots[hash >> 32U & (slots.size() - 1)];
    if (slot.members > 0 && slot.members < KITH_MAX_TWINS && std::ranges::equal(around, graph.neighbours(slot.node)) &&
        alike(x, slot.node)) {
      stand_ins[x] = slot.node;
      ++slot.members;
      ++twins;
    } else {
      slot = {x, 1};
    }
  }
  // A few twins would not pay for the weights that they bring.
  if (twins < graph.nodes() / 32) std::iota(stand_ins.begin(), stand_ins.end(), 0);
  return stand_ins;
}

// The nodes' positions for walking. Breadth-first order keeps a walk within a short range of positions and in the
// cache; sorting short stretches of that order by degree makes the loops over neighbours predictable. Twins come last.
// Two sides are kept apart, so that a step need look at only one.
// That pays only for dense walks, so a graph whose walks stay sparse keeps its numbers, and has no twins.
class Numbering {
 public:
  Numbering(Graph graph, bool renumber, const Alike& alike)
      : distinct_(graph.nodes()), first_side_(graph.first_side()), renumbered_(renumber) {
    if (renumber) {
      const Buffer<Node> stand_ins = find_stand_ins(graph, alike);
      choose_order(graph, stand_ins);
      distinct_ = static_cast<Node>(order_.size());
      append_twins(stand_ins);
    } else {
      order_.resize(graph.nodes());
      std::iota(order_.begin(), order_.end(), 0);
    }
  }

  bool renumbered() const { return renumbered_; }
  // The positions from this on are twins.
  Node distinct() const { return distinct_; }
  // As Graph::first_side, among the positions.
  Node first_side() const { return first_side_; }
  std::span<const Node> order() const { return order_; }
  Node position(Node original) const { return renumbered_ ? position_[original] : original; }
  // The position that an original node walks as.
  Node walked(Node original) const { return renumbered_ ? walked_at_[position_[original]] : original; }

  bool has_twins() const { return distinct_ < order_.size(); }
  // For each twin in the order, the original node that stands for it.
  std::span<const Node> stand_ins() const { return stand_ins_; }
  // These two need a renumbered graph. The positions of the twins of some nodes:
  Range twins_of(Range range) const { return {first_twin_[range.begin], first_twin_[range.end]}; }
  // For each position, the position that it walks as.
  const Node* walked_at() const { return walked_at_.data(); }

 private:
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
    if (first_side_ > 0) {
      const auto is_on_first = [&](Node x) { return x < original.first_side(); };
      first_side_ =
          static_cast<Node>(std::stable_partition(order_.begin(), order_.end(), is_on_first) - order_.begin());
    }
    for (Node x = 0; x < order_.size(); ++x) position_[order_[x]] = x;
  }

  // In the order of their stand-ins.
  void append_twins(std::span<const Node> stand_ins) {
    const auto nodes = static_cast<Node>(stand_ins.size());
    // first_twin_[x + 1] is x's cursor, and ends up at the end of x's twins.
    first_twin_.assign(distinct_ + 2, 0);
    first_twin_[0] = distinct_;
    for (Node x = 0; x < nodes; ++x) first_twin_[position_[stand_ins[x]] + 2] += stand_ins[x] == x ? 0 : 1;
    std::partial_sum(first_twin_.begin(), first_twin_.end(), first_twin_.begin());
    order_.resize(nodes);
    walked_at_.resize(nodes);
    for (Node x = 0; x < nodes; ++x) {
      if (stand_ins[x] != x) order_[position_[x] = first_twin_[position_[stand_ins[x]] + 1]++] = x;
      walked_at_[position_[x]] = position_[stand_ins[x]];
    }
    for (Node position = distinct_; position < nodes; ++position) stand_ins_.push_back(stand_ins[order_[position]]);
  }

  Node distinct_, first_side_;
  bool renumbered_;
  Buffer<Node> order_, position_, walked_at_, first_twin_, stand_ins_;
};

}  // namespace kith::walk
