// An index that scores one pair at a time:
//
//   double score(Graph, Node x, Node y) const;
//   static constexpr unsigned distance = 2;     optional: pairs further apart score 0, so the host skips them
#pragma once

#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
concept ScoresPairs =
    requires(const Formula formula, Graph graph, Node x, double score) { score = formula.score(graph, x, x); };

template <class Formula>
class PairFormula {
  static_assert(ScoresPairs<Formula>, "the formula needs a public `double score(Graph, Node, Node) const`");

 public:
  using Definition = Formula;

  PairFormula(Host /*host*/, Graph graph, Sweep sweep) : graph_(graph), formulas_(formulas_of<Formula>(graph, sweep)) {}

  Reach reach() const {
    if constexpr (requires { Formula::distance; }) return {.distance = Formula::distance};
    return {};
  }

  void score_pairs(NoScratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (std::size_t point = 0; point < formulas_.size(); ++point) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        scores(point, i) = formulas_[point].score(graph_, pairs[i].source, pairs[i].target);
      }
    }
  }

 private:
  Graph graph_;
  std::vector<Formula> formulas_;
};

}  // namespace kith
