// The non-edges to learn from. Uniform ones teach the bulk of a ranking, and the ends of short random walks its top.
// Since the rate at which each pair is drawn is known, its logarithm undoes the bias (case-control sampling).
#pragma once

#include <kith/sdk/random.hpp>

#include "../features/features.hpp"

namespace stack {

// For one graph, whose forms and features must outlive it.
class NonEdges {
 public:
  NonEdges(kith::Host host, const Forms& forms, const Scope& scope, const Features& features);

  // Draws for `held_out` edges. Edges of `whole`, which has those too, are dropped; repeats stay.
  kith::Pairs draw(kith::Graph whole, std::size_t held_out, kith::Random& random) const;

  // How often each of a table's pairs is drawn for each held-out edge.
  void rates(std::span<const kith::Pair> pairs, const Table& table, float* rates) const;

 private:
  // The ends of a walk from a node that is drawn by degree. Their rate is the index lrw.
  struct Walk {
    Form form;
    unsigned steps;
    double draws;
    std::size_t column;
  };
  // Two ends of any of some edges.
  struct Ends {
    kith::Pairs edges;
    std::vector<float> share;  // of those ends, for each node
    double draws;
  };

  void add_ends(kith::Pairs edges, double draws);
  kith::Pair walk(const Walk& kind, kith::Random& random) const;

  const Forms& forms_;
  kith::Graph graph_;
  double uniform_draws_, reverse_draws_ = 0;
  std::size_t reverse_column_;
  std::vector<Walk> walks_;
  std::vector<Ends> ends_;  // the first are of all edges
};

}  // namespace stack
