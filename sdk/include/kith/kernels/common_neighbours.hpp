// An index that sums over common neighbours: S = A·diag(w)·A, a few sparse rows at a time, so that all pairs together
// cost the number of two-step paths.
//
//   Formula(Graph, Point, Host);                               optional: for long work, which polls the Host
//   double through(Graph, Node z) const;                       optional: w(z), or else 1. Only for degree 2 or more
//   double scale(double sum, double kx, double ky) const;      optional: the score, given a sum that is not 0
#pragma once

#include <kith/kernels/overlap.hpp>
#include <kith/kernels/sparse_product.hpp>
#include <kith/sdk/index.hpp>

#include <cmath>

namespace kith {

template <class Formula>
class CommonNeighbourSum {
 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const CommonNeighbourSum& index) : product(index.graph_, index.bits_), rows(index.bits_) {}
    SparseProduct product;
    RowList rows;
  };

  CommonNeighbourSum(Host host, Graph graph, Sweep sweep) : graph_(graph), bits_(host.vector_bits()) {
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(sweep.size()), "the neighbours' weights");
    host.require_scratch(SparseProduct::bytes(graph.nodes()), "a row of scores");
    if constexpr (has_scale) {
      degrees_.resize(graph.nodes());
      for (Node x = 0; x < graph.nodes(); ++x) degrees_[x] = static_cast<std::int32_t>(graph.degree(x));
    }
    formulas_ = formulas_of<Formula>(graph, sweep, host);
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

  void score_pairs(Scratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (const unsigned point : groups_) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        graph_.prefetch_ahead(pairs, i);
        const auto [x, y] = pairs[i];
        scores(point, i) = scaled(point, overlap(graph_, x, y, bits_, [&](Node z) { return weight(point, z); }), x, y);
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const double least = has_scale ? -HUGE_VAL : rows.floor();
    for (const unsigned point : groups_) {
      std::array<Terms, lanes> terms;
      for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
        const Node x = rows.sources()[lane];
        if (least <= 0 || greatest_sum(point, graph_.neighbours(x)) >= least)
          terms[lane] = {graph_.neighbours(x), nullptr, rows.earlier_only() ? x : graph_.nodes()};
      }
      scratch.product.start({terms.data(), rows.sources().size()},
                            {.through = weighted ? weights_[point].data() : nullptr, .least = least});
      unsigned lane = 0;
      for (scratch.rows.clear(); scratch.product.next(scratch.rows); scratch.rows.clear()) {
        for (std::size_t i = 0; i < scratch.rows.size(); ++i) deliver(point, lane++, scratch.rows[i], rows);
      }
    }
  }

 private:
  static constexpr bool weighted = requires { &Formula::through; };
  static constexpr bool has_scale = requires { &Formula::scale; };

  void deliver(unsigned point, unsigned lane, Entries row, const Rows& rows) const {
    if (row.size() == 0) return;
    if constexpr (has_scale)
      with_vectors(bits_, [&](auto /*width*/) { scale_row(formulas_[point], rows.sources()[lane], row); });
    rows.open_row(point, lane, row.nodes);
    rows.put(point, row.values.data());
  }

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
