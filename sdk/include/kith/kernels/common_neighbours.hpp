// An index that sums over common neighbours: S = A·diag(w)·A, a few sparse rows at a time, so that all pairs together
// cost the number of two-step paths.
//
//   Formula(Graph, Point, Host);                               optional: for long work, which polls the Host
//   double through(Graph, Node z) const;                       w(z), or else 1. Only for degree 2 or more
//   double scale(double sum, double kx, double ky) const;      the score, given a sum that is not 0
//   static constexpr bool unweighted = true;                   if it has neither of those two
#pragma once

#include <kith/detail/overlap.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
concept HasThrough = requires(const Formula formula, double x) {
  x = formula.through(Graph(), Node());
};
template <class Formula>
concept HasScale = requires(const Formula formula, double x) {
  x = formula.scale(x, x, x);
};
template <class Formula>
concept NeighbourFormula = (HasThrough<Formula> || HasScale<Formula> || Formula::unweighted) &&
                           (HasThrough<Formula> || !requires { &Formula::through; }) &&
                           (HasScale<Formula> || !requires { &Formula::scale; });

template <class Formula>
class CommonNeighbourSum {
  static_assert(NeighbourFormula<Formula>,
                "the formula needs a public `double through(Graph, Node) const`, `double scale(double, double, double) "
                "const`, or both");

 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const CommonNeighbourSum& index) : product(index.graph_, index.simd_), rows(index.simd_) {}
    SparseProduct product;
    RowList rows;
  };

  CommonNeighbourSum(Host host, Graph graph, Sweep sweep) : graph_(graph), simd_(host.vector_bits()) {
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(sweep.size()), "the neighbours' weights");
    host.require_scratch(SparseProduct::bytes(graph.nodes()), "a row of scores");
    if constexpr (HasScale<Formula>) {
      degrees_.resize(graph.nodes());
      for (Node x = 0; x < graph.nodes(); ++x) degrees_[x] = static_cast<std::int32_t>(graph.degree(x));
    }
    formulas_ = formulas_of<Formula>(graph, sweep, host);
    for (const Formula& formula : formulas_) {
      groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
      if constexpr (HasThrough<Formula>) {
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
        scores(point, i) = scaled(point, overlap(graph_, x, y, simd_, [&](Node z) { return weight(point, z); }), x, y);
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const double least = HasScale<Formula> ? -HUGE_VAL : rows.floor();
    for (const unsigned point : groups_) {
      std::array<Terms, lanes> terms;
      for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
        const Node x = rows.sources()[lane];
        if (least <= 0 || greatest_sum(point, graph_.neighbours(x)) >= least)
          terms[lane] = {graph_.neighbours(x), nullptr, rows.earlier_only() ? x : graph_.nodes()};
      }
      scratch.product.start({terms.data(), rows.sources().size()},
                            {.through = HasThrough<Formula> ? weights_[point].data() : nullptr, .least = least});
      unsigned lane = 0;
      for (scratch.rows.clear(); scratch.product.next(scratch.rows); scratch.rows.clear()) {
        for (std::size_t i = 0; i < scratch.rows.size(); ++i) deliver(point, lane++, scratch.rows[i], rows);
      }
    }
  }

 private:
  void deliver(unsigned point, unsigned lane, Entries row, const Rows& rows) const {
    if (row.size() == 0) return;
    if constexpr (HasScale<Formula>)
      with_vectors(simd_, [&](auto /*width*/) { scale_row(formulas_[point], rows.sources()[lane], row); });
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

  double weight(unsigned point, Node z) const { return HasThrough<Formula> ? weights_[point][z] : 1; }

  double scaled(unsigned point, double sum, Node x, Node y) const {
    if constexpr (HasScale<Formula>)
      return sum == 0 ? 0 : formulas_[point].scale(sum, graph_.degree(x), graph_.degree(y));
    return sum;
  }

  Graph graph_;
  Simd simd_;
  Buffer<std::int32_t> degrees_;  // denser in the cache than the offsets
  std::vector<Formula> formulas_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  std::vector<Buffer<double>> weights_;
};

}  // namespace kith
