#pragma once

#include <kith/sdk/owned_graph.hpp>
#include <kith/sdk/sparse_rows.hpp>

#include "scope.hpp"

namespace stack {

// What is made of the nodes' attributes. It depends on no edge, and so serves every fold.
struct Attributes {
  static constexpr unsigned rank = 128;
  static constexpr std::size_t joined = 5, rivals = 10;

  Attributes(kith::Host host, kith::Graph graph, const Scope& scope);
  Attributes(const Attributes&) = delete;
  Attributes& operator=(const Attributes&) = delete;

  kith::SparseRows balanced, reduced;  // the second along the principal directions
  kith_attributes balanced_view{}, reduced_view{};
  kith::Pairs nearest;                      // each node, and the `joined` that are most like it
  std::vector<float> best, last_of_rivals;  // each node's cosine with the likest node, and with the tenth likest

 private:
  void find_nearest(kith::Host host);
};

}  // namespace stack
