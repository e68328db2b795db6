#pragma once

#include "layout.hpp"

namespace kith {

// Sets `layout.nodes` to the likeliest two columns. Returns nothing if that is the one sensible reading, and otherwise
// the readings to ask about, the likeliest first.
std::vector<Remedy> choose_node_columns(Layout& layout, bool bipartite);

// The pairs of columns that could hold the nodes, the likeliest first.
std::vector<Remedy> likely_node_columns(const Layout& layout, bool bipartite);

}  // namespace kith
