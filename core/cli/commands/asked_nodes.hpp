// The nodes that `predict` is asked about.
#pragma once

#include "commands.hpp"

namespace kith::cli {

// Those of --nodes, in the file's order and each once; or else all that --per-node lists; or else none.
std::vector<Node> asked_nodes(const Context& context, const Nodes& nodes);

// Adds the node that --like describes, and returns it.
Node add_new_node(const Context& context, Network& network);

}  // namespace kith::cli
