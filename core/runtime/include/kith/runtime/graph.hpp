#pragma once

#include <kith/runtime/resources.hpp>
#include <kith/sdk/owned_graph.hpp>

#include <span>

namespace kith {

struct Dropped {
  std::uint64_t loops = 0;
  std::uint64_t repeats = 0;
};

// "; dropped 2 loops", or nothing.
std::string describe(Dropped dropped);

// Turns Pairs into Edges, in place.
Dropped simplify(Pairs& pairs, Node nodes, const Resources& resources);

// OwnedGraph(nodes, edges), on several threads.
OwnedGraph graph_of(Node nodes, std::span<const Pair> edges, const Resources& resources);

// Disjoint sets of nodes, each known by its lowest.
class Components {
 public:
  explicit Components(Node nodes);
  Components(Node nodes, std::span<const Pair> edges);

  // False if the two were together already.
  bool join(Pair edge);
  Node root(Node x);

 private:
  Buffer<Node> parent_;
};

}  // namespace kith
