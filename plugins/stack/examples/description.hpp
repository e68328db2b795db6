#pragma once

#include "non_edges.hpp"

namespace stack {

// All that is needed to describe the pairs of one graph. The graph's arrays and the attributes must outlive it.
class Description {
 public:
  Description(Threads threads, kith::Graph graph, const Scope& scope, const Attributes& attributes,
              double memory_share = 1)
      : forms_(graph, scope, attributes),
        features_(threads, forms_, scope, memory_share),
        non_edges_(threads.host, forms_, scope, features_) {}
  Description(const Description&) = delete;
  Description& operator=(const Description&) = delete;

  const Features& features() const { return features_; }
  const NonEdges& non_edges() const { return non_edges_; }

  // As Features::describe, with each pair's rate of being drawn in the last column.
  void describe(std::span<const kith::Pair> pairs, std::span<const kith::Node> whole_rows, Features::Scratch& scratch,
                const Features::Take& take) const {
    features_.describe(pairs, whole_rows, scratch, [&](std::size_t first, Table& table) {
      non_edges_.rates(pairs.subspan(first, table.rows), table, table.column(table.columns() - 1));
      take(first, table);
    });
  }

 private:
  Forms forms_;
  Features features_;
  NonEdges non_edges_;
};

}  // namespace stack
