#pragma once

#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/named_pairs.hpp>

namespace kith {

// A simple network with named nodes. Each arc of a directed one is an edge from a sender to a receiver; see Nodes.
struct Network {
  std::shared_ptr<const Nodes> nodes;
  EdgeList edges;
};

// Throws unless the weights and the times are each finite and one for each pair, or left out.
void require_sound_columns(const PairList& listed);

// Rows that repeat an edge add to its weight.
Network build_network(NamedPairs listed, const Resources& resources, Dropped* dropped = nullptr);

// These drop loops and repeats. Nodes are numbered in the order of their names: see Nodes::at and Nodes::name.
Network network_from(const std::vector<std::pair<std::string, std::string>>& links, const Resources& resources = {});
// The nodes are named and numbered 0, 1, 2...
Network network_from(Node nodes, std::span<const Pair> links, const Resources& resources = {});
// Sources are below `first_side`, and targets below `second_side`. Each side is named 0, 1, 2..., and the second is
// numbered after the first.
Network bipartite_network_from(Node first_side, Node second_side, std::span<const Pair> links,
                               const Resources& resources = {});

// Two opposite arcs become one edge, with the sum of their weights. Any other network stays as it is.
Network without_direction(const Network& network, const Resources& resources);

// With one more node, whose name is not yet taken, and its edges to `neighbours`, which are distinct and on one side.
// In a directed network it sends arcs to them. Those edges have the median size of weight and the latest time, and the
// node has no attributes. Every other edge keeps only its last time.
Network with_new_node(const Network& network, std::string_view name, std::span<const Node> neighbours,
                      const Resources& resources = {});

// `kept` is as for Nodes::subset. Edges to other nodes go.
Network subnetwork(const Network& network, std::span<const Node> kept);

// The component with the most nodes, whatever the direction; among equals, the one with the first name.
Network giant_component(const Network& network);

}  // namespace kith
