// A node tends to link to more of a kind. So a pair is likely if one end is like the other's neighbours, and more so
// if those are most of the nodes that it is like. Two nodes' likeness is Jaccard's index.
#pragma once

#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace stack {

// Summaries of one node's likeness to some others. The higher the power, the fewer of them count.
struct Likeness {
  static constexpr std::array names{"likeness", "likeness²", "likeness⁴", "best likeness"};
  static constexpr std::size_t squares = 1;

  void add(float jaccard) {
    values[0] += jaccard;
    values[1] += jaccard * jaccard;
    values[2] += jaccard * jaccard * jaccard * jaccard;
    values[3] = std::max(values[3], jaccard);
  }

  std::array<float, names.size()> values{};
};

inline float jaccard(kith::Graph graph, kith::Node x, kith::Node y, kith::Node common) {
  return static_cast<float>(common) / static_cast<float>(graph.degree(x) + graph.degree(y) - common);
}

// What one end's neighbours make of the other end.
struct NeighbourLikeness {
  Likeness likeness;
  float votes = 0;  // each neighbour shares out one vote among all nodes, by likeness²
};

// One pass over a pair's paths of three steps serves both its ends. For one thread at a time.
class LikenessMeter {
 public:
  explicit LikenessMeter(kith::Graph graph) : graph_(graph), slots_(graph.nodes(), 0) {}

  // From the source's neighbours, and from the target's. `to_all` has each node's likeness to all the others.
  // It is fastest if the source has the lower degree.
  std::array<NeighbourLikeness, 2> measure(kith::Pair pair, std::span<const Likeness> to_all);

 private:
  kith::Graph graph_;
  std::vector<kith::Node> slots_;   // 1 + a node's place among the target's neighbours, or 0
  std::vector<kith::Node> shared_;  // by slot: that node's common neighbours with the source
};

}  // namespace stack
