#pragma once

#include <kith/runtime/names.hpp>

#include <array>
#include <memory>

namespace kith {

// A simple undirected network with named nodes.
struct Network {
  std::shared_ptr<const Nodes> nodes;
  Edges edges;
  Buffer<double> times = {};  // when each edge first appeared; empty if unknown
};

// Pairs of names as a file or a program lists them: in any order, with loops and repeats.
struct NamedPairs {
  NameTable names;
  Pairs pairs;                                     // keys of `names`, until they are numbered
  Buffer<double> values;                           // for each pair its time or score, or empty
  Buffer<std::uint64_t> lines;                     // for each pair its line in a file, or empty
  std::array<Buffer<NameTable::Key>, 2> declared;  // for each side, nodes that exist even without an edge
  bool bipartite = false;                          // sources are on one side, and targets on the other
  Pairs filtered;                                  // keys too, of pairs that are no edges and make no nodes

  void add(std::string_view source, std::string_view target) {
    pairs.push_back({names.intern(source), names.intern(target)});
  }
  void declare(std::string_view node, unsigned side = 0) { declared.at(side).push_back(names.intern(node)); }
  void append(NamedPairs&& more);

  // Calls visit(key, side) for every mention of a node; it may change the key.
  template <class Visit>
  void for_each_key(Visit&& visit) {
    for (Pair& pair : pairs) {
      visit(pair.source, 0U);
      visit(pair.target, 1U);
    }
    for (const unsigned side : {0, 1}) {
      for (NameTable::Key& key : declared.at(side)) visit(key, side);
    }
  }
  // The same, for `filtered` too: key = change(key, side).
  template <class Change>
  void change_keys(Change&& change) {
    for_each_key([&](NameTable::Key& key, unsigned side) { key = change(key, side); });
    for (Pair& pair : filtered) pair = {change(pair.source, 0U), change(pair.target, 1U)};
  }
};

// Numbers the nodes by name, and rewrites `listed.pairs` in those numbers.
std::shared_ptr<const Nodes> number_nodes(NamedPairs& listed, const Resources& resources);

// The values of the pairs, if any, are their times.
Network build_network(NamedPairs listed, const Resources& resources, Dropped* dropped = nullptr);

// These drop loops and repeats. Nodes are numbered in the order of their names: see Nodes::at and Nodes::name.
Network network_from(const std::vector<std::pair<std::string, std::string>>& links, const Resources& resources = {});
// The nodes are named and numbered 0, 1, 2...
Network network_from(Node nodes, std::span<const Pair> links, const Resources& resources = {});
// Sources are below `first_side`, and targets below `second_side`. Each side is named 0, 1, 2..., and the second is
// numbered after the first.
Network bipartite_network_from(Node first_side, Node second_side, std::span<const Pair> links,
                               const Resources& resources = {});

// `kept` is ascending. Edges to other nodes go.
Network subnetwork(const Network& network, std::span<const Node> kept);

// The component with the most nodes; among equals, the one with the first name.
Network giant_component(const Network& network);

}  // namespace kith
