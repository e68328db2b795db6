#pragma once

#include "../examples/examples.hpp"
#include "../learning/forest.hpp"

namespace stack {

// Fits to the examples that are `listed`, with XGBoost, on the calling thread. The trees add to the examples' log odds.
Forest boost(kith::Host host, const Examples& examples, std::span<const std::uint32_t> listed, unsigned trees,
             unsigned depth, std::uint64_t seed);

// Reads a model that XGBoost has saved as JSON.
Forest read_trees(std::string_view json, std::size_t features);

}  // namespace stack
