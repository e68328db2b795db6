// The nodes that a prediction is about.
#pragma once

#include <kith/io/lists.hpp>

namespace kith {

struct NodeList {
  std::string source;  // for messages: its file, or the argument that gave it
  std::vector<ListedNode> nodes;
};

// Each takes one line for the user at a time.
struct Listeners {
  std::function<void(const std::string&)> note, warning;
};

// Distinct, in the list's order. A name with no side is looked for on `usual_side` first. Throws if none is found.
std::vector<Node> find_nodes(const NodeList& list, const Nodes& nodes, const Listeners& listeners,
                             unsigned usual_side = 0);

// Those that get a list of their own when none are named.
std::vector<Node> every_node(const Nodes& nodes, const Listeners& listeners);

// Adds a node that is linked to the listed ones, and returns it. The other nodes' numbers may change.
Node add_new_node(Network& network, NodeList neighbours, const Listeners& listeners, const Resources& resources);

}  // namespace kith
