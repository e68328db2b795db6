#pragma once

#include <kith/sdk/graph.hpp>

#include <array>
#include <vector>

namespace stack {

// How like one end of a pair is to the other end's neighbours, by Jaccard's index: a node links to more of a kind.
struct Likeness {
  float best = 0, mean = 0, squares = 0;
};

// One pass over a pair's paths of three steps serves both its ends. For one thread at a time.
class LikenessMeter {
 public:
  explicit LikenessMeter(kith::Graph graph) : graph_(graph), slots_(graph.nodes(), 0) {}

  // Of the target to the source's neighbours, and of the source to the target's. Fastest from the lower degree.
  std::array<Likeness, 2> operator()(kith::Pair pair);

 private:
  kith::Graph graph_;
  std::vector<kith::Node> slots_;   // 1 + a node's place among the target's neighbours, or 0
  std::vector<kith::Node> shared_;  // by slot: that node's common neighbours with the source
};

}  // namespace stack
