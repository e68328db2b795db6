// The graphs that an index is checked on.
#pragma once

#include <kith/runtime.hpp>

namespace kith::conformance {

struct Sample {
  Sample(std::string what, Network whole);

  std::string name;
  Network network;
  OwnedGraph graph;
  Pairs non_edges;
};

// Hubs and triangles, by preferential attachment.
Network clustered_network(Node nodes);

// The same, with weights, times and attributes.
Network rich_network(Node nodes, bool directed);
// With all its data.
Network renamed(const Network& network, std::span<const Node> new_numbers);

// Between them: hubs, triangles, long paths, several components, isolated nodes, two sides, data and direction.
std::vector<Sample> ordinary_samples();
// No nodes, no edges, no non-edges, and the like.
std::vector<Sample> degenerate_samples();

}  // namespace kith::conformance
