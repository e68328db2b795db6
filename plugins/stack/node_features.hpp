#pragma once

#include <kith/sdk/host.hpp>

#include "likeness.hpp"

namespace stack {

// What a pair's score should know of each of its ends.
struct NodeFeatures {
  struct Named {
    const char* name;
    std::vector<float> of_node;
  };

  NodeFeatures(kith::Host host, kith::Graph graph);

  std::vector<Named> named;      // the degree is first
  std::vector<Likeness> to_all;  // each node's likeness to all the others
};

}  // namespace stack
