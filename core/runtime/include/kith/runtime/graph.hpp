#pragma once

#include <kith/runtime/resources.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <span>

namespace kith {

// Any pairs of nodes, in any order.
using Pairs = Buffer<Pair>;
// Pairs with source < target, sorted and distinct.
using Edges = Buffer<Pair>;

constexpr Pair ordered(Pair pair) { return pair.source < pair.target ? pair : Pair{pair.target, pair.source}; }

struct Dropped {
  std::uint64_t loops = 0;
  std::uint64_t repeats = 0;
};

// "; dropped 2 loops", or nothing.
std::string describe(Dropped dropped);

// Turns Pairs into Edges, in place.
Dropped simplify(Pairs& pairs, Node nodes, const Resources& resources);

// The arrays behind a Graph.
class OwnedGraph {
 public:
  OwnedGraph() = default;
  OwnedGraph(Node nodes, std::span<const Pair> edges);

  Graph view() const { return {static_cast<Node>(offsets_.size() - 1), offsets_.data(), neighbours_.data()}; }

 private:
  Buffer<std::uint64_t> offsets_ = {0};
  Buffer<Node> neighbours_;
};

Edges edges_of(Graph graph);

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
