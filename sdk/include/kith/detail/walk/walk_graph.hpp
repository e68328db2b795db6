#pragma once

#include <kith/detail/walk/numbering.hpp>
#include <kith/sdk/sparse_rows.hpp>

#include <cmath>

namespace kith::walk {

// Where a step may lead from each node, and where it may have come from.
struct Steps {
  Graph ahead, behind;
  bool is_one_way = false;  // if not, the two are one graph
};

// The graph to walk on, whose nodes are a Numbering's positions. Twins are left out, and their stand-in weighs as much
// as all of them.
class WalkGraph {
 public:
  // `through` weighs the original's nodes where they are inside a walk; empty for all ones.
  WalkGraph(const Steps& original, std::span<const double> through, const Numbering& numbering)
      : steps_(original), through_(through) {
    if (numbering.renumbered()) renumber(original, numbering);
    for (Node y = 0; graph().weighted() && y < graph().nodes(); ++y) {
      const std::span<const Node> around = behind().neighbours(y);
      for (std::size_t i = 0; i < around.size(); ++i)
        arrival_weights_.push_back(this->through(around[i]) * behind().weight(y, i));
    }
  }
  WalkGraph(const WalkGraph&) = delete;
  WalkGraph& operator=(const WalkGraph&) = delete;

  const Graph& graph() const { return steps_.ahead; }
  const Graph& behind() const { return steps_.behind; }
  bool is_one_way() const { return steps_.is_one_way; }
  // Null for all ones.
  const double* through() const { return through_.empty() ? nullptr : through_.data(); }
  double through(Node z) const { return through_.empty() ? 1 : through_[z]; }
  // Beside the lists of behind(): the weight of that node times the edge's. Null if the edges have none.
  const double* arrival_weights() const { return arrival_weights_.empty() ? nullptr : arrival_weights_.data(); }

  // The weight of the walks that arrive at y by one more step.
  template <class ValueAt>
  double arriving(Node y, const ValueAt& value_at) const {
    double sum = 0;
    if (const double* weight = arrival_weights()) {
      weight += behind().offset(y);
      for (const Node z : behind().neighbours(y)) sum += *weight++ * value_at(z);
      return sum;
    }
    for (const Node z : behind().neighbours(y)) sum += through_.empty() ? value_at(z) : through_[z] * value_at(z);
    return sum;
  }

  // The weight of all the walks from x, without signs, given those that are one step shorter from each node.
  double leaving(Node x, const double* shorter) const {
    const std::span<const Node> around = graph().neighbours(x);
    double sum = 0;
    for (std::size_t i = 0; i < around.size(); ++i)
      sum += std::abs(graph().weight(x, i)) * through(around[i]) * shorter[around[i]];
    return sum;
  }

 private:
  // Turning lists round in the order of their positions leaves each new list ascending.
  struct Turned {
    Turned() = default;
    Turned(const Graph& original, const Numbering& numbering) {
      const Node nodes = numbering.distinct();
      rows = SparseRows::of_entries(nodes, nodes, original.weighted(), [&](const auto& visit) {
        for (Node x = 0; x < nodes; ++x) {
          const std::span<const Node> around = original.neighbours(numbering.order()[x]);
          for (std::size_t i = 0; i < around.size(); ++i) {
            if (const Node y = numbering.position(around[i]); y < nodes)
              visit(y, x, original.weight(numbering.order()[x], i));
          }
        }
      });
      strengths = rows.row_sums();
    }

    SparseRows rows;
    Buffer<double> strengths;
  };

  void renumber(const Steps& original, const Numbering& numbering) {
    ahead_ = {original.behind, numbering};
    steps_.ahead = steps_.behind = ahead_.rows.as_lists(ahead_.strengths).with_first_side(numbering.first_side());
    if (is_one_way()) {
      behind_ = {original.ahead, numbering};
      steps_.behind = behind_.rows.as_lists(behind_.strengths);
    }
    if (through_.empty() && !numbering.has_twins()) return;
    for (Node x = 0; x < graph().nodes(); ++x) {
      const Range twins = numbering.twins_of({x, x + 1});
      own_through_.push_back(through(numbering.order()[x]) * (1 + twins.end - twins.begin));
    }
    through_ = own_through_;
  }

  Steps steps_;
  std::span<const double> through_;
  Turned ahead_, behind_;
  Buffer<double> own_through_, arrival_weights_;
};

}  // namespace kith::walk
