#pragma once

#include "examples.hpp"

namespace stack {

struct Holdouts {
  unsigned folds;         // one part in this many of the edges is held out at a time
  std::size_t edges;      // in all; each is held out at most three times
  unsigned most_periods;  // of a forecast
};

// At random, or for a forecast the newest edges of one period after another.
Examples collect_examples(kith::Host host, kith::Graph graph, const Scope& scope, const Attributes& attributes,
                          Holdouts holdouts);

}  // namespace stack
