// An index read off the inverse of a symmetric matrix M with the graph's own pattern. The inverse is dense, but in a
// good order (pattern.hpp) the factors of M = L·D·Lᵀ are mostly sparse, and a row of M⁻¹ is two triangular solves. So
// M is factored once for each point and solved for 16 sources at a time (factor.hpp), and only the part that fills in
// is inverted whole (dense_inverse.hpp). Separate components score 0. The formula has:
//
//   Formula(Graph, Point, const inverse::SpectralRadius&);      optional
//   double diagonal(Graph, Node) const;                 M's diagonal
//   edge                                                M at an edge, times its weight: a double, or a complex one
//   double score(entry, End x, End y) const;            optional: from the entry of M⁻¹, which is the default
//   End end(Graph, Node) const;                         optional: what `score` needs of a node; else its strength
//   void centre(const inverse::Centring&);              marks M as a Laplacian; called before any score
#pragma once

#include <kith/detail/inverse/pseudoinverse.hpp>
#include <kith/detail/inverse/solver.hpp>
#include <kith/detail/inverse/spectral_radius.hpp>

namespace kith {
namespace inverse {

auto end_of(const auto& formula, Graph graph, Node x) {
  if constexpr (requires { formula.end(graph, x); }) {
    return formula.end(graph, x);
  } else {
    return graph.strength(x);
  }
}

// Elimination subtracts weights from strengths, so a light edge beside a heavy one is lost in rounding.
inline void require_comparable_weights(Graph graph) {
  if (!graph.weighted() || graph.edges() == 0) return;
  const auto [least, most] = std::ranges::minmax(std::span(graph.weights(0).data(), 2 * graph.edges()));
  if (least * 1e10 >= most && least > 0) return;
  throw undefined(
      "the weights differ by over 10 orders of magnitude, too many for a Laplacian; bring `weight` nearer to 0, or "
      "raise `half_life`");
}

}  // namespace inverse

template <class Formula>
concept InverseFormula =
    requires(const Formula formula, Formula changed, Graph graph, Node x, double score, inverse::Centring centring) {
      decltype(Formula::edge)(formula.diagonal(graph, x));
      requires KITH_OPTIONAL(Formula::end, formula.end(graph, x));
      requires KITH_OPTIONAL(Formula::score, score = formula.score(formula.edge, inverse::end_of(formula, graph, x),
                                                                   inverse::end_of(formula, graph, x)));
      requires KITH_OPTIONAL(Formula::centre, changed.centre(std::move(centring)));
    };

template <class Formula>
class MatrixInverse {
  static_assert(InverseFormula<Formula>, "the formula needs the members that head matrix_inverse.hpp");
  using Scalar = std::remove_cv_t<decltype(Formula::edge)>;
  using Solver = inverse::Solver<Scalar>;

 public:
  using Definition = Formula;

  struct Scratch : Solver::Scratch {
    explicit Scratch(const MatrixInverse& index) : Solver::Scratch(index.solver_) {}
  };

  MatrixInverse(Host host, Graph graph, Sweep sweep)
      : simd_(host.vector_bits()),
        graph_(graph),
        solver_(host, graph, sweep.size()),
        formulas_(formulas_of<Formula>(graph, sweep, inverse::SpectralRadius(host, graph, solver_.pattern()))) {
    constexpr bool is_laplacian = requires(Formula it) { it.centre(std::declval<inverse::Centring>()); };
    if (is_laplacian) inverse::require_comparable_weights(graph);
    std::vector<Scalar> edges;
    for (const Formula& formula : formulas_) edges.push_back(formula.edge);
    solver_.factorise(
        host, [&](std::size_t point, Node x) { return Scalar(formulas_[point].diagonal(graph, x)); }, edges,
        is_laplacian);
    if constexpr (is_laplacian) {
      for (unsigned point = 0; point < sweep.size(); ++point)
        formulas_[point].centre(inverse::Centring(host, solver_.pattern(), solver_.factor(point)));
    }
  }

  Reach reach() const { return solver_.reach(); }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    solver_.solve_pairs(scratch, pairs, [&](unsigned point, const SourceBatch& batch) {
      for (std::size_t lane = 0; lane < batch.count; ++lane) {
        for (std::size_t i = batch.first_pair[lane]; i < batch.first_pair[lane + 1]; ++i) {
          const auto [x, y] = pairs[i];
          const Scalar entry = scratch.tile.get(solver_.pattern().place(y), lane);
          scores(point, i) =
              solver_.component(x) == solver_.component(y) ? score(point, entry, end(point, x), end(point, y)) : 0;
        }
      }
    });
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    solver_.solve_rows(scratch, rows, [&](unsigned point, std::span<const Node> targets, Node top) {
      with_vectors(simd_, [&](auto /*width*/) { finish_tile(scratch, point, rows.sources(), targets, top); });
    });
  }

 private:
  auto end(unsigned point, Node x) const { return inverse::end_of(formulas_[point], graph_, x); }

  template <class End>
  double score(unsigned point, Scalar entry, End x, End y) const {
    if constexpr (requires { formulas_[point].score(entry, x, y); }) return formulas_[point].score(entry, x, y);
    return std::real(entry);
  }

  void finish_tile(Scratch& scratch, unsigned point, std::span<const Node> sources, std::span<const Node> targets,
                   Node top) const {
    std::array<decltype(end(0, 0)), lanes> ends{};
    std::array<std::uint64_t, lanes> components{};
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      ends[lane] = end(point, sources[lane]);
      components[lane] = solver_.component(sources[lane]);
    }
    // With fewer than 16 sources, the next target overwrites the unused lanes.
    double* scores = scratch.scores.data();
    for (const Node y : targets) {
      const Node place = --top;
      const auto other = end(point, y);
      const std::uint64_t own = solver_.pattern().root(place);
      std::array<double, lanes> row;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t lane = 0; lane < lanes; ++lane)
        row[lane] = score(point, scratch.tile.get(place, lane), ends[lane], other);
      for (std::size_t lane = 0; lane < lanes; ++lane) scores[lane] = components[lane] == own ? row[lane] : 0;
      scores += sources.size();
    }
  }

  Simd simd_;
  Graph graph_;
  Solver solver_;
  std::vector<Formula> formulas_;
};

}  // namespace kith
