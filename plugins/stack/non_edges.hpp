// The non-edges to learn from. Uniform ones teach the bulk of a ranking, and the ends of short random walks its top.
// Since the rate at which each pair is drawn is known, its logarithm undoes the bias (case-control sampling).
#pragma once

#include <kith/sdk/owned_graph.hpp>
#include <kith/sdk/random.hpp>

namespace stack {

// Whether a pair is a non-edge, and in a bipartite network joins the two sides.
inline bool may_link(kith::Graph graph, kith::Pair pair) {
  const kith::Node side = graph.first_side();
  const bool apart = side == 0 ? pair.source != pair.target : (pair.source < side) != (pair.target < side);
  return apart && !graph.linked(pair.source, pair.target);
}

// Draws for `held_out` edges, on the graph that is left without them. Edges of `whole` are dropped; repeats stay.
kith::Pairs draw_non_edges(kith::Graph left, kith::Graph whole, std::size_t held_out, kith::Random& random);

// The draws for each held-out edge.
inline constexpr double non_edges_per_edge = 5;

// How often a pair is drawn for each held-out edge, given its scores by `lrw t=2` and `lrw t=3`.
double draw_rate(kith::Graph left, kith::Pair pair, double two_steps, double three_steps);

}  // namespace stack
