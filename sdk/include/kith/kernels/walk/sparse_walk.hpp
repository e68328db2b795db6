#pragma once

#include <kith/kernels/walk/schedule.hpp>
#include <kith/kernels/walk/walk_graph.hpp>

namespace kith::walk {

// A walk from one source that lists the nodes that it has reached, so a step costs only the edges that it crosses.
// The list only grows, and every array of values lines up with it. `slots` has an entry for each node of the graph;
// it is all zeros between calls, so walks can share it.
class SparseWalk {
 public:
  // The walks of one step.
  void start(const WalkGraph& walked, Node source, unsigned layers) {
    const std::span<const Node> around = walked.graph().neighbours(source);
    nodes_.assign(around.begin(), around.end());
    values_.assign(around.size(), 1);
    totals_.resize(layers);
    for (Buffer<double>& total : totals_) total.clear();
  }

  std::span<const Node> nodes() const { return nodes_; }
  std::span<const double> values() const { return values_; }
  // May be shorter than nodes(): the rest is zero.
  std::span<const double> total(unsigned layer) const { return totals_[layer]; }

  std::uint64_t edges_to_cross(Graph graph) const {
    std::uint64_t edges = 0;
    for (const Node x : nodes_) edges += graph.degree(x);
    return edges;
  }

  // One step further. Only the values of the nodes below `limit` are right afterwards.
  void step(const WalkGraph& walked, Node limit, Buffer<Node>& slots) {
    const Graph graph = walked.graph();
    const std::size_t before = nodes_.size();
    const std::size_t room = std::min<std::uint64_t>(before + edges_to_cross(graph), graph.nodes()) + 1;
    fill_slots(slots);
    nodes_.resize(room);
    next_.assign(room, 0);
    Node* const slot_of = slots.data();
    Node* const nodes = nodes_.data();
    double* const next = next_.data();
    auto count = static_cast<Node>(before);
    for (std::size_t i = 0; i < before; ++i) {
      const double amount = walked.weighted() ? values_[i] * walked.through()[nodes[i]] : values_[i];
      if (amount == 0) continue;
      for (const Node y : graph.neighbours(nodes[i])) {
        if (y >= limit) break;
        const Node known = slot_of[y];
        const auto fresh = static_cast<Node>(known == 0);
        nodes[count] = y;
        count += fresh;
        const Node slot = known | (count & -fresh);
        slot_of[y] = slot;
        next[slot - 1] += amount;
      }
    }
    nodes_.resize(count);
    next_.resize(count);
    values_.swap(next_);
    clear_slots(slots);
  }

  void add(Schedule::Addition addition) {
    Buffer<double>& total = totals_[addition.layer];
    if (addition.fresh) total.clear();
    total.resize(values_.size(), 0);
    for (std::size_t i = 0; i < values_.size(); ++i) total[i] += addition.coefficient * values_[i];
  }

  // Calls use(value_at), where value_at(node) is the walk's value at any node.
  template <class Use>
  void look_up(Buffer<Node>& slots, Use&& use) const {
    fill_slots(slots);
    use([&](Node x) { return slots[x] == 0 ? 0 : values_[slots[x] - 1]; });
    clear_slots(slots);
  }

 private:
  void fill_slots(Buffer<Node>& slots) const {
    for (std::size_t i = 0; i < nodes_.size(); ++i) slots[nodes_[i]] = static_cast<Node>(i + 1);
  }
  void clear_slots(Buffer<Node>& slots) const {
    for (const Node x : nodes_) slots[x] = 0;
  }

  Buffer<Node> nodes_;
  Buffer<double> values_, next_;
  std::vector<Buffer<double>> totals_;
};

}  // namespace kith::walk
