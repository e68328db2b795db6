// What dense walks know ahead, and so need not compute. Neither bound is found for walks that stay sparse.
#pragma once

#include <kith/detail/walk/walk_graph.hpp>

namespace kith::walk {

// How far one step can lead from a range of nodes.
class Extents {
 public:
  Extents(const WalkGraph& walked, bool wanted)
      : nodes_(walked.graph().nodes()), lowest_from_(wanted ? nodes_ : 0), highest_up_to_(lowest_from_.size()) {
    if (!wanted) return;
    const auto around = [&](Node x) {
      Range range{x, x};
      for (const std::span<const Node> list : {walked.graph().neighbours(x), walked.behind().neighbours(x)}) {
        if (!list.empty()) range = {std::min(range.begin, list.front()), std::max(range.end, list.back())};
      }
      return range;
    };
    for (Node x = 0, highest = 0; x < nodes_; ++x) highest_up_to_[x] = highest = std::max(highest, around(x).end);
    for (Node x = nodes_, lowest = nodes_; x-- > 0;) lowest_from_[x] = lowest = std::min(lowest, around(x).begin);
  }

  bool known() const { return !lowest_from_.empty(); }
  // Holds `range` and all its neighbours.
  Range widened(Range range) const {
    return known() ? Range{lowest_from_[range.begin], highest_up_to_[range.end - 1] + 1} : Range{0, nodes_};
  }

 private:
  Node nodes_;
  Buffer<Node> lowest_from_, highest_up_to_;
};

// How long counts of walks fit in 32 bits. No node is reached by more walks than all that are one step shorter.
class SmallCounts {
 public:
  // It is not `wanted` where walks have weights other than those of twins.
  SmallCounts(const WalkGraph& walked, unsigned longest, bool wanted) {
    if (!wanted) return;
    const Node nodes = walked.graph().nodes();
    if (walked.through() != nullptr) through_.assign(walked.through(), walked.through() + nodes);
    steps_.assign(nodes, 0);
    Buffer<double> leaving(nodes, 1);
    Buffer<double> longer(nodes);
    for (unsigned step = 0; step < std::min(longest - 1, 31U); ++step) {
      for (Node x = 0; x < nodes; ++x) {
        longer[x] = walked.leaving(x, leaving.data());
        if (steps_[x] == step && longer[x] <= INT32_MAX) ++steps_[x];
      }
      leaving.swap(longer);
    }
  }

  // How many steps after the first from x give counts below 2^31.
  unsigned steps(Node x) const { return steps_.empty() ? 0 : steps_[x]; }
  // The graph's, for those steps.
  const std::int32_t* through() const { return through_.empty() ? nullptr : through_.data(); }

 private:
  Buffer<std::int32_t> through_;
  Buffer<std::uint8_t> steps_;
};

}  // namespace kith::walk
