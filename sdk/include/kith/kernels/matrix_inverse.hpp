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
#include <kith/detail/inverse/spectral_radius.hpp>
#include <kith/sdk/index.hpp>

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
  using Tile = inverse::Tile<Scalar>;

 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const MatrixInverse& index)
        : tile(index.pattern_.size()),
          sources(index.pattern_),
          targets(index.pattern_),
          scores((tile_piece + 1) * lanes) {}
    Tile tile;
    inverse::Ancestry sources, targets;
    Buffer<double> scores;
  };

  MatrixInverse(Host host, Graph graph, Sweep sweep)
      : host_(host),
        graph_(graph),
        pattern_(host, graph, static_cast<double>(sweep.size()), Tile::is_complex ? 2 : 1),
        formulas_(formulas_of<Formula>(graph, sweep, inverse::SpectralRadius(host, graph, pattern_))),
        factors_(sweep.size()) {
    host.require_scratch(8.0 * Tile::stride * graph.nodes(), "the solves");
    // A backward solve from the last place gives the later places first, so those are the earlier in a row's order.
    for (Node place = graph.nodes(); place-- > 0;) order_.push_back(pattern_.node(place));
    constexpr bool is_laplacian = requires(Formula it) { it.centre(std::declval<inverse::Centring>()); };
    if (is_laplacian) inverse::require_comparable_weights(graph);
    host.parallel_for(sweep.size(), [&](std::uint64_t point, unsigned /*thread*/) {
      const Formula& formula = formulas_[point];
      factors_[point].emplace(
          host, pattern_, [&](Node x) { return formula.diagonal(graph, x); }, formula.edge, is_laplacian);
    });
    for (unsigned point = 0; point < sweep.size(); ++point) {
      groups_.push_back(point);
      factors_[point]->invert_tail(host);
      if constexpr (is_laplacian) formulas_[point].centre(inverse::Centring(host, pattern_, *factors_[point]));
    }
  }

  Reach reach() const { return {.point_group = groups_, .order = order_}; }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    for_source_batches(pairs, lanes, [&](const SourceBatch& batch) {
      const std::span<const Node> sources(batch.sources.data(), batch.count);
      scratch.targets.clear();
      for (std::size_t i = batch.first_pair[0]; i < batch.first_pair[batch.count]; ++i)
        scratch.targets.add(pattern_.place(pairs[i].target));
      const std::span<const Node> wanted = scratch.targets.sorted();
      for (const unsigned point : groups_) {
        const std::span<const Node> touched = solve_forward(scratch, point, sources, 0);
        factors_[point]->backward(scratch.tile, wanted.size(), [wanted](std::size_t i) { return wanted[i]; });
        for (std::size_t lane = 0; lane < batch.count; ++lane) {
          for (std::size_t i = batch.first_pair[lane]; i < batch.first_pair[lane + 1]; ++i) {
            const auto [x, y] = pairs[i];
            const Scalar entry = scratch.tile.get(pattern_.place(y), lane);
            scores(point, i) = component(x) == component(y) ? score(point, entry, end(point, x), end(point, y)) : 0;
          }
        }
        scratch.tile.clear(touched);
        scratch.tile.clear(wanted);
        if (reach_tail(sources)) scratch.tile.clear(pattern_.tail_begin(), pattern_.tail_end());
      }
    });
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    Node low = pattern_.size();
    Node high = 0;
    for (const Node x : rows.sources()) {
      low = std::min(low, rows.earlier_only() ? pattern_.place(x) : pattern_.first_in_component(pattern_.place(x)));
      high = std::max(high, component(x) + 1);
    }
    for (const unsigned point : groups_) {
      solve_forward(scratch, point, rows.sources(), low);
      factors_[point]->backward(scratch.tile, high - low, [low](std::size_t i) { return static_cast<Node>(low + i); });
      for (Node top = high; top > low; top -= std::min(tile_piece, top - low)) {
        const auto targets = std::span(order_).subspan(pattern_.size() - top, std::min(tile_piece, top - low));
        with_vectors(host_.vector_bits(),
                     [&](auto /*width*/) { finish_tile(scratch, point, rows.sources(), targets, top); });
        rows.open_tile(point, targets);
        rows.put(point, scratch.scores.data());
      }
      scratch.tile.clear(low, high);
    }
  }

 private:
  Node component(Node x) const { return pattern_.root(pattern_.place(x)); }

  auto end(unsigned point, Node x) const { return inverse::end_of(formulas_[point], graph_, x); }

  template <class End>
  double score(unsigned point, Scalar entry, End x, End y) const {
    if constexpr (requires { formulas_[point].score(entry, x, y); }) return formulas_[point].score(entry, x, y);
    return std::real(entry);
  }

  bool reach_tail(std::span<const Node> sources) const {
    return std::any_of(sources.begin(), sources.end(),
                       [&](Node x) { return pattern_.reaches_tail(pattern_.place(x)); });
  }

  // No place below `first` will be read. Returns the places outside the tail that it has written.
  std::span<const Node> solve_forward(Scratch& scratch, unsigned point, std::span<const Node> sources,
                                      Node first) const {
    scratch.sources.clear();
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      scratch.tile.set(pattern_.place(sources[lane]), lane, 1);
      scratch.sources.add(pattern_.place(sources[lane]));
    }
    const std::span<const Node> touched = scratch.sources.sorted();
    factors_[point]->forward(scratch.tile, touched);
    if (reach_tail(sources)) factors_[point]->solve_tail(scratch.tile, first);
    return touched;
  }

  // The targets are at the places from top − 1 downwards.
  void finish_tile(Scratch& scratch, unsigned point, std::span<const Node> sources, std::span<const Node> targets,
                   Node top) const {
    std::array<decltype(end(0, 0)), lanes> ends{};
    std::array<std::uint64_t, lanes> components{};
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      ends[lane] = end(point, sources[lane]);
      components[lane] = component(sources[lane]);
    }
    // With fewer than 16 sources, the next target overwrites the unused lanes.
    double* scores = scratch.scores.data();
    for (const Node y : targets) {
      const Node place = --top;
      const auto other = end(point, y);
      const std::uint64_t own = pattern_.root(place);
      std::array<double, lanes> row;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t lane = 0; lane < lanes; ++lane)
        row[lane] = score(point, scratch.tile.get(place, lane), ends[lane], other);
      for (std::size_t lane = 0; lane < lanes; ++lane) scores[lane] = components[lane] == own ? row[lane] : 0;
      scores += sources.size();
    }
  }

  Host host_;
  Graph graph_;
  inverse::Pattern pattern_;
  std::vector<Formula> formulas_;
  std::vector<std::optional<inverse::Factor<Scalar>>> factors_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  Buffer<Node> order_;
};

}  // namespace kith
