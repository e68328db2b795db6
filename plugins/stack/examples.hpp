#pragma once

#include "scope.hpp"
#include "table.hpp"

namespace stack {

// Held-out edges and non-edges, each described on a graph that lacks it.
struct Examples {
  std::vector<Table> tables;
  std::vector<float> labels;  // for the tables' rows in turn: 1 for an edge, 0 for a non-edge
  std::size_t distinct_edges = 0;
  double edges_per_fold = 0;
  double log_odds = 0;  // of a label being 1

  const std::vector<std::string>& names() const { return tables.front().names(); }
  // [example · features + feature]
  kith::Buffer<float> by_rows() const;
};

// Holds out one fold after another, until `wanted` edges have been held out, or each edge three times.
Examples collect_examples(kith::Host host, kith::Graph graph, Scope scope, unsigned folds, std::size_t wanted);

// The most edges that it holds out.
std::size_t edges_to_hold_out(kith::Graph graph, std::size_t wanted);

}  // namespace stack
