#include "non_edges.hpp"

#include <cmath>

namespace stack {
namespace {

using kith::Graph;
using kith::Node;
using kith::Pair;

// Draws of each kind, for each held-out edge.
constexpr double uniform_draws = 3;
constexpr double walk_draws = 0.75;  // at each of the two lengths
constexpr double degree_draws = 0.5;
static_assert(uniform_draws + 2 * walk_draws + degree_draws == non_edges_per_edge);

// A node, by degree. Graph keeps all its lists in one array.
Node any_end(Graph graph, kith::Random& random) { return graph.abi().neighbours[random.below(2 * graph.edges())]; }

Pair ends_of_walk(Graph graph, unsigned steps, kith::Random& random) {
  const Node start = any_end(graph, random);
  Node at = start;
  for (unsigned step = 0; step < steps; ++step) at = graph.neighbours(at)[random.below(graph.degree(at))];
  return {start, at};
}

}  // namespace

kith::Pairs draw_non_edges(Graph left, Graph whole, std::size_t held_out, kith::Random& random) {
  const Node side = left.first_side();
  kith::Pairs pairs;
  const auto draw = [&](double draws, auto&& next) {
    // Rounded at random, which keeps the rate exact.
    for (auto count = static_cast<std::size_t>(draws * static_cast<double>(held_out) + random.uniform());
         count-- > 0;) {
      const Pair pair = kith::ordered(next());
      if (may_link(whole, pair)) pairs.push_back(pair);
    }
  };
  draw(uniform_draws, [&] {
    return Pair{random.below(side == 0 ? left.nodes() : side), side + random.below(left.nodes() - side)};
  });
  draw(walk_draws, [&] { return ends_of_walk(left, 2, random); });
  draw(walk_draws, [&] { return ends_of_walk(left, 3, random); });
  draw(degree_draws, [&] { return Pair{any_end(left, random), any_end(left, random)}; });
  return pairs;
}

double draw_rate(Graph left, Pair pair, double two_steps, double three_steps) {
  const double nodes = left.nodes();
  const double side = left.first_side();
  const auto edges = static_cast<double>(left.edges());
  const double uniform = side == 0 ? 2 / (nodes * nodes) : 1 / (side * (nodes - side));
  const double by_degree = 1.0 * left.degree(pair.source) * left.degree(pair.target) / (2 * edges * edges);
  return uniform_draws * uniform + walk_draws * (two_steps + three_steps) + degree_draws * by_degree;
}

}  // namespace stack
