#pragma once

#include "scope.hpp"
#include "table.hpp"

namespace stack {

// The name of a node's feature at one end of a pair. End 0 has the lower degree, or is on a bipartite network's first
// side.
inline std::string of_end(const std::string& name, int end) { return name + (end == 0 ? " (x)" : " (y)"); }

// Adds features that are made of those in the table. A tree tests one at a time, and so is slow to learn a ratio.
void add_ratios(Scope scope, Table& table);

}  // namespace stack
