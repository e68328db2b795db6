#pragma once

#include "examples.hpp"
#include "forest.hpp"

namespace stack {

struct BoostedTrees {
  Forest forest;              // what it adds to the examples' log odds
  std::vector<double> gains;  // for each feature, the loss that its splits removed
};

// Fits with XGBoost, on the calling thread.
BoostedTrees boost(kith::Host host, const Examples& examples, unsigned trees, unsigned depth);

// Reads a model that XGBoost has saved as JSON.
BoostedTrees read_trees(std::string_view json, std::size_t features);

}  // namespace stack
