// KONECT's edge lists. The first line says what the network is, as in "% bip unweighted", and the second may count its
// edges and nodes. The columns are two nodes, a weight and a time.
#pragma once

#include "tables/edge_table.hpp"

namespace kith {

struct KonectHead {
  bool bipartite = false, directed = false;
  bool dynamic = false;         // a weight of -1 removes an edge
  std::array<Node, 2> nodes{};  // of each column; 0 if they are not counted
};

// Nothing for any other file.
std::optional<KonectHead> konect_head(const Text& text);

// Keeps the rows of `listing` that no later row removes.
void apply_removals(Listing& listing, const KonectHead& head, const Layout& layout, const ReadOptions& options,
                    const Resources& resources);
// Declares the nodes that the second line counts, if the ids agree with it.
void declare_counted_nodes(Listing& listing, const KonectHead& head, const Text& text, const Resources& resources);

}  // namespace kith
