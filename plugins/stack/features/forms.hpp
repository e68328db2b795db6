#pragma once

#include "attributes.hpp"

namespace stack {

// The graphs that features are found on.
enum class Form {
  given,    // with its direction, its times, and its weights brought within bounds
  plain,    // without direction
  sides,    // of a directed network: senders against receivers, as a bipartite network
  reduced,  // plain, with the attributes' principal directions
  joined    // plain, and for each node one more, which is linked to it and to those most like it by attributes
};

// One graph in each of those forms. The graph and the attributes must outlive it.
class Forms {
 public:
  Forms(kith::Graph given, const Scope& scope, const Attributes& attributes);

  kith::Graph operator[](Form form) const;
  const Attributes& attributes() const { return attributes_; }
  bool directed() const { return given_.directed(); }
  bool two_kinds() const { return has_two_kinds(given_); }
  // Whether an arc is an edge there either way, so that a pair whose reverse arc exists cannot be scored.
  bool loses_direction(Form form) const { return directed() && form != Form::given && form != Form::sides; }

  // For a sender or a receiver.
  kith::Node without_role(kith::Node x) const {
    return directed() && x >= given_.first_side() ? x - given_.first_side() : x;
  }
  kith::Node other_role(kith::Node x) const {
    return x < given_.first_side() ? x + given_.first_side() : without_role(x);
  }

 private:
  kith::Graph given_;
  const Attributes& attributes_;
  kith::Buffer<double> weights_;
  kith::OwnedGraph undirected_, joined_;
};

// Whether a pair is a non-edge that may link.
inline bool may_link(kith::Graph graph, kith::Pair pair) {
  const auto [x, y] = kith::ordered(pair);
  const kith::Node side = graph.first_side();
  const bool apart = side == 0 ? x != y : x < side && y >= side && !(graph.directed() && y == x + side);
  return apart && !graph.linked(pair.source, pair.target);
}

}  // namespace stack
