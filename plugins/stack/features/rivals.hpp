#pragma once

#include <vector>

#include "scope.hpp"

namespace stack {

// A pair competes with its ends' other candidates. These say how good those are, and how good the ends' edges are.
// Each has a value for each node. Paths through hubs are left out.
struct Rivals {
  Rivals(Threads threads, kith::Graph graph, kith::Node hub);

  std::vector<float> total_ra, best_ra, best_jaccard;      // over the non-edges
  std::vector<float> ra_of_edges, bare_edges, clustering;  // a bare edge is in no triangle
  std::vector<float> likeness, squares, fourth_powers;     // to all other nodes
};

}  // namespace stack
