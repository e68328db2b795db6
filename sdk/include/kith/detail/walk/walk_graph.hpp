#pragma once

#include <kith/detail/walk/numbering.hpp>

namespace kith::walk {

// The graph to walk on, whose nodes are a Numbering's positions. Twins are left out, and their stand-in weighs as much
// as all of them.
class WalkGraph {
 public:
  // `through` weighs the original's nodes where they are inside a walk; empty for all ones.
  WalkGraph(Graph original, std::span<const double> through, const Numbering& numbering)
      : graph_(original), through_(through) {
    if (!numbering.renumbered()) return;
    copy_edges(original, numbering);
    if (through.empty() && !numbering.has_twins()) return;
    for (Node x = 0; x < graph_.nodes(); ++x) {
      const Range twins = numbering.twins_of({x, x + 1});
      own_through_.push_back((through.empty() ? 1 : through[numbering.order()[x]]) * (1 + twins.end - twins.begin));
    }
    through_ = own_through_;
  }
  WalkGraph(const WalkGraph&) = delete;
  WalkGraph& operator=(const WalkGraph&) = delete;

  Graph graph() const { return graph_; }
  // Null for all ones.
  const double* through() const { return through_.empty() ? nullptr : through_.data(); }
  double through(Node z) const { return through_.empty() ? 1 : through_[z]; }

  // The weight of the walks that arrive at y by one more step.
  template <class ValueAt>
  double arriving(Node y, const ValueAt& value_at) const {
    double sum = 0;
    for (const Node z : graph_.neighbours(y)) sum += through_.empty() ? value_at(z) : through_[z] * value_at(z);
    return sum;
  }

 private:
  void copy_edges(Graph original, const Numbering& numbering) {
    const Node nodes = numbering.distinct();
    const auto for_edges = [&](const auto& visit) {
      for (Node x = 0; x < nodes; ++x) {
        for (const Node neighbour : original.neighbours(numbering.order()[x])) {
          if (const Node y = numbering.position(neighbour); y < nodes) visit(x, y);
        }
      }
    };
    // offsets_[x + 1] is x's cursor, and ends up at the end of x's neighbours.
    offsets_.assign(nodes + 2, 0);
    for_edges([&](Node x, Node /*y*/) { ++offsets_[x + 2]; });
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    neighbours_.resize(offsets_.back());
    for_edges([&](Node x, Node y) { neighbours_[offsets_[y + 1]++] = x; });
    graph_ = {nodes, offsets_.data(), neighbours_.data()};
  }

  Graph graph_;
  std::span<const double> through_;
  Buffer<std::uint64_t> offsets_;
  Buffer<Node> neighbours_;
  Buffer<double> own_through_;
};

}  // namespace kith::walk
