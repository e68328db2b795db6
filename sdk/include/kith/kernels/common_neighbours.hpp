// An index that sums over common neighbours: S = A·diag(w)·A. The formula has:
//
//   Formula(Graph, Point, Host);                               optional: for long work, which polls the Host
//   double through(Graph, Node z) const;                       w(z), or else 1. Only for degree 2 or more
//   double scale(double sum, double kx, double ky) const;      the score, given a sum that is not 0
//   static constexpr bool unweighted = true;                   if it has neither of those two
//
// On a weighted graph, A holds the weights, and `scale` gets strengths. On a directed network, the parameter `via`
// chooses the lists of x and of y that must meet, and the formula's Graph is the network without direction.
#pragma once

#include <kith/detail/directed/along_arcs.hpp>
#include <kith/detail/neighbour_sum.hpp>

namespace kith {

template <class Formula>
concept HasThrough = requires(const Formula formula, double x) { x = formula.through(Graph(), Node()); };
template <class Formula>
concept HasScale = requires(const Formula formula, double x) { x = formula.scale(x, x, x); };
template <class Formula>
concept NeighbourFormula =
    (HasThrough<Formula> || HasScale<Formula> || Formula::unweighted) &&
    (HasThrough<Formula> || !requires { &Formula::through; }) && (HasScale<Formula> || !requires { &Formula::scale; });

namespace detail {

template <class Formula>
class NeighbourFormulasOf final : public NeighbourFormulas {
  static_assert(NeighbourFormula<Formula>,
                "the formula needs a public `double through(Graph, Node) const`, `double scale(double, double, double) "
                "const`, or both");

 public:
  NeighbourFormulasOf(Host host, Graph graph, Sweep sweep)
      : NeighbourFormulas(HasThrough<Formula>, HasScale<Formula>),
        formulas_(formulas_of<Formula>(graph, sweep, host)) {}

  static std::unique_ptr<const NeighbourFormulas> make(Host host, Graph graph, Sweep sweep) {
    return std::make_unique<NeighbourFormulasOf>(host, graph, sweep);
  }

  void weigh_nodes(unsigned point, Host host, Graph graph, double* weights) const override {
    if constexpr (HasThrough<Formula>) {
      host.for_nodes(graph.nodes(), [&](Node z) {
        weights[z] = graph.degree(z) < 2 || graph.strength(z) == 0 ? 0 : formulas_[point].through(graph, z);
      });
    }
  }

  double scaled(unsigned point, double sum, double kx, double ky) const override {
    if constexpr (HasScale<Formula>) return sum == 0 ? 0 : formulas_[point].scale(sum, kx, ky);
    return sum;
  }

  void scale_row(unsigned point, double kx, Entries row, Graph targets, const std::int32_t* degrees,
                 Simd simd) const override {
    if constexpr (HasScale<Formula>) {
      const auto scale_by = [=, this](const auto& strength_of) {
        for (std::size_t i = 0; i < row.size(); ++i)
          row.values[i] = scaled(point, row.values[i], kx, strength_of(row.nodes[i]));
      };
      if (targets.weighted()) return scale_by([&](Node y) { return targets.strength(y); });
      with_vectors(simd, [=](auto /*width*/) { scale_by([=](Node y) -> double { return degrees[y]; }); });
    }
  }

 private:
  std::vector<Formula> formulas_;
};

}  // namespace detail

template <class Formula>
struct CommonNeighbourSum : detail::WithFormula<detail::AlongArcs<detail::NeighbourSum>, Formula,
                                                detail::NeighbourFormulasOf<Formula>::make> {
  using CommonNeighbourSum::WithFormula::WithFormula;
  static constexpr Parameter direction_parameter = detail::via_parameter;
};

}  // namespace kith
