#pragma once

#include <kith/runtime/names.hpp>

#include <numeric>

namespace kith {

// Disjoint sets of nodes, each known by its lowest.
class Components {
 public:
  explicit Components(Node nodes, std::span<const Pair> edges = {}) : parent_(nodes) {
    std::iota(parent_.begin(), parent_.end(), 0);
    for (const Pair edge : edges) join(edge);
  }

  // False if the two were together already.
  bool join(Pair edge) {
    const Pair roots = ordered({root(edge.source), root(edge.target)});
    parent_[roots.target] = roots.source;
    return roots.source != roots.target;
  }

  // So that the components of a directed network ignore direction.
  void join_roles(const Nodes& nodes) {
    for (Node x = 0; nodes.directed() && x < nodes.first_side(); ++x) join({x, nodes.other_role(x)});
  }

  Node root(Node x) {
    for (; parent_[x] != x; x = parent_[x]) parent_[x] = parent_[parent_[x]];
    return x;
  }

 private:
  Buffer<Node> parent_;
};

}  // namespace kith
