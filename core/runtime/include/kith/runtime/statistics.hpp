#pragma once

#include <kith/runtime/network.hpp>

namespace kith {

// NaN is a value that does not exist, such as the assortativity of a regular network.
struct Statistics {
  Node nodes;
  std::uint64_t edges;
  double mean_degree;
  Node max_degree;
  Node components;
  Node diameter;         // the longest shortest path within any component
  double mean_distance;  // over the pairs that a path connects
  double clustering;     // the mean of the local coefficients, 0 below degree 2
  double assortativity;
  double heterogeneity;  // <k²> / <k>²
  // If not, mean_distance is from a sample of sources, and diameter is a lower bound.
  bool exact_distances;
  double reciprocity;  // the share of the arcs whose reverse exists
};

Statistics statistics_of(Graph graph, const Resources& resources);
// Of a directed network, `edges` counts the arcs, and all else but `reciprocity` ignores direction.
Statistics statistics_of(const Network& network, const Resources& resources);

}  // namespace kith
