#include <kith/plugin.hpp>

#include "../../spectra/low_rank.hpp"

struct LowRank {
  static constexpr kith::About about{
      .name = "svd",
      .summary = "the adjacency matrix, rebuilt from its greatest singular values",
      .formula =
          "the best approximation of A at this rank; normalised, D^½·(that of D^-½·A·D^-½)·D^½, where D is each "
          "degree plus the mean degree",
      .source = "Kunegis and Lommatzsch 2009",
      .cost = "subspace iteration, and all pairs times the rank",
      .stochastic = true,  // where equal singular values straddle the rank
      .weights = kith::Weights::positive,
      .directed = true};
  static constexpr std::array parameters{
      kith::integer("rank", 32, "how many singular values are kept").between(1, spectra::most_rank),
      kith::choice("matrix", "plain|normalised", "normalised keeps the hubs from taking all the rank")};

  explicit LowRank(kith::Point point) : rank(point.whole("rank")), normalised(point.choice("matrix") == "normalised") {}

  kith::NodeVectors vectors(kith::Host host, kith::Graph graph) const {
    // With the mean added, the many small components of a real network do not all have the greatest singular value.
    double mean = 0;
    for (kith::Node x = 0; x < graph.nodes(); ++x) mean += graph.strength(x) / graph.nodes();
    const auto root = [&](kith::Node x) { return normalised && mean > 0 ? std::sqrt(graph.strength(x) + mean) : 1; };
    // With two sides, it has a row for each node of the first, and a column for each of the second.
    const kith::Node first_side = graph.first_side();
    kith::SparseRows matrix{graph.nodes() - first_side};
    for (kith::Node x = 0; x < (first_side == 0 ? graph.nodes() : first_side); ++x) {
      const std::span<const kith::Node> around = graph.neighbours(x);
      for (std::size_t i = 0; i < around.size(); ++i)
        matrix.add(around[i] - first_side, graph.weight(x, i) / (root(x) * root(around[i])));
      matrix.end_row();
    }
    kith::NodeVectors vectors;
    if (first_side == 0) {
      vectors = spectra::as_vectors({spectra::greatest_eigenpairs(host, matrix, rank)}, graph.nodes());
    } else {
      auto [left, right] = spectra::truncated_svd(host, matrix, rank);
      for (kith::Node y = 0; y < right.size(); ++y) left.add_row(right, y);
      vectors.rows = std::move(left);
    }
    for (kith::Node x = 0; x < graph.nodes(); ++x) {
      for (double& value : vectors.rows.values_of(x)) value *= root(x);
    }
    return vectors;
  }

  unsigned rank;
  bool normalised;
};

KITH_EXPORT(kith::VectorProduct<LowRank>)
