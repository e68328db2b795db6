// An index that sums over common neighbours: S = A·diag(w)·A, one sparse row at a time, so that all pairs together
// cost the number of two-step paths.
//
//   double through(Graph, Node z) const;                       optional: w(z), or else 1. Only for degree 2 or more
//   double scale(double sum, double kx, double ky) const;      optional: the score, given a sum that is not 0
#pragma once

#include <kith/kernels/sparse_row.hpp>
#include <kith/sdk/index.hpp>

#include <cmath>

namespace kith {

template <class Formula>
class CommonNeighbourSum {
 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const CommonNeighbourSum& index) : row(index.graph_.nodes(), index.bits_) {}
    SparseRow row;
  };

  CommonNeighbourSum(Host host, Graph graph, Sweep sweep) : graph_(graph), bits_(host.vector_bits()) {
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(sweep.size()), "the neighbours' weights");
    host.require_scratch(SparseRow::bytes(graph.nodes()), "a row of scores");
    if constexpr (has_scale) {
      degrees_.resize(graph.nodes());
      for (Node x = 0; x < graph.nodes(); ++x) degrees_[x] = static_cast<std::int32_t>(graph.degree(x));
    }
    formulas_ = formulas_of<Formula>(graph, sweep);
    for (const Formula& formula : formulas_) {
      groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
      if constexpr (weighted) {
        Buffer<double>& weights = weights_.emplace_back(graph.nodes());
        host.for_nodes(graph.nodes(),
                       [&](Node z) { weights[z] = graph.degree(z) < 2 ? 0 : formula.through(graph, z); });
      }
    }
  }

  Reach reach() const { return {.distance = 2, .point_group = groups_}; }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    for (const unsigned point : groups_) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        graph_.prefetch_ahead(pairs, i);
        const auto [x, y] = pairs[i];
        scores(point, i) =
            scaled(point, scratch.row.overlap(graph_, x, y, [&](Node z) { return weight(point, z); }), x, y);
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    if (has_scale || rows.floor() <= 0) graph_.prefetch_paths(rows.sources());
    for (unsigned source = 0; source < rows.sources().size(); ++source) {
      const Node x = rows.sources()[source];
      const std::span<const Node> around = graph_.neighbours(x);
      for (const unsigned point : groups_) {
        if (!has_scale && rows.floor() > 0 && greatest_sum(point, around) < rows.floor()) continue;
        const Entries row = scratch.row.sum(
            around.size(), {rows.earlier_only() ? x : graph_.nodes(), has_scale ? -HUGE_VAL : rows.floor()},
            [&](std::size_t i) {
              return Run{graph_.neighbours(around[i]), weight(point, around[i])};
            });
        if (row.size() == 0) continue;
        if constexpr (has_scale) {
          with_vectors(bits_, [&](auto /*width*/) { scale_row(formulas_[point], x, row); });
        }
        rows.open_row(point, source, row.nodes);
        rows.put(point, row.values.data());
      }
    }
  }

 private:
  static constexpr bool weighted = requires { &Formula::through; };
  static constexpr bool has_scale = requires { &Formula::scale; };

  // Rounding keeps the order of sums, so this is a bound to the last bit.
  double greatest_sum(unsigned point, std::span<const Node> around) const {
    double sum = 0;
    for (const Node z : around) sum += std::max(weight(point, z), 0.0);
    return sum;
  }

  void scale_row(const Formula& formula, Node x, Entries row) const {
    const double own = degrees_[x];
    for (std::size_t i = 0; i < row.size(); ++i)
      row.values[i] = formula.scale(row.values[i], own, degrees_[row.nodes[i]]);
  }

  double weight(unsigned point, Node z) const { return weighted ? weights_[point][z] : 1; }

  double scaled(unsigned point, double sum, Node x, Node y) const {
    if constexpr (has_scale) return sum == 0 ? 0 : formulas_[point].scale(sum, graph_.degree(x), graph_.degree(y));
    return sum;
  }

  Graph graph_;
  unsigned bits_;
  Buffer<std::int32_t> degrees_;  // denser in the cache than the offsets
  std::vector<Formula> formulas_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  std::vector<Buffer<double>> weights_;
};

}  // namespace kith
