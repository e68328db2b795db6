// An index that gives each node a vector, and scores a pair by the dot product of its two:
//
//   NodeVectors vectors(Host, Graph) const;
#pragma once

#include <kith/detail/dot_products.hpp>

namespace kith {

template <class Formula>
concept GivesVectors =
    requires(const Formula formula, Host host, NodeVectors vectors) { vectors = formula.vectors(host, Graph()); };

// Scales each row to length 1, so that dot products are cosines.
inline void normalise(SparseRows& vectors) {
  for (Node x = 0; x < vectors.size(); ++x) {
    const std::span<double> row = vectors.values_of(x);
    double largest = 0;  // the squares could overflow
    for (const double value : row) largest = std::max(largest, std::abs(value));
    if (largest == 0) continue;
    double squares = 0;
    for (const double value : row) squares += (value / largest) * (value / largest);
    const double length = largest * std::sqrt(squares);
    for (double& value : row) value /= length;
  }
}

template <class Formula>
class VectorProduct {
  static_assert(GivesVectors<Formula>, "the formula needs a public `NodeVectors vectors(Host, Graph) const`");

 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const VectorProduct& index) : of_point(index.groups_.size()) {}
    std::vector<detail::DotProducts::Scratch> of_point;
  };

  VectorProduct(Host host, Graph graph, Sweep sweep) {
    for (const Formula& formula : formulas_of<Formula>(graph, sweep)) {
      NodeVectors vectors = formula.vectors(host, graph);
      if (vectors.rows.size() != graph.nodes()) throw failure("the plugin does not give one vector for each node");
      host.require_memory(12 * static_cast<double>(vectors.rows.values.size()), "the nodes' vectors");
      groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
      products_.emplace_back(host, std::move(vectors), graph.first_side());
    }
  }

  Reach reach() const { return {.point_group = groups_}; }

  void score_pairs(Scratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (const unsigned point : groups_) {
      for (std::size_t i = 0; i < pairs.size(); ++i) scores(point, i) = products_[point].score(pairs[i]);
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    for (const unsigned point : groups_) products_[point].score_rows(scratch.of_point[point], rows, point);
  }

 private:
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  std::vector<detail::DotProducts> products_;
};

}  // namespace kith
