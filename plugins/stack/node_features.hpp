#pragma once

#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

#include <vector>

namespace stack {

struct NodeFeature {
  const char* name;
  std::vector<float> of_node;
};

// What a pair's score should know of each of its ends.
std::vector<NodeFeature> node_features(kith::Host host, kith::Graph graph);

}  // namespace stack
