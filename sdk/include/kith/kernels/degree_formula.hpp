// An index that depends on the two degrees alone, so that the host ranks pairs of degrees instead of pairs of nodes:
//
//   double score(double kx, double ky) const;
#pragma once

#include <kith/detail/degree_classes.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
concept ScoresDegrees = requires(const Formula formula, double k) {
  k = formula.score(k, k);
};

template <class Formula>
class DegreeFormula {
  static_assert(ScoresDegrees<Formula>, "the formula needs a public `double score(double, double) const`");

 public:
  using Definition = Formula;

  DegreeFormula(Host host, Graph graph, Sweep sweep)
      : classes_(host, graph), formulas_(formulas_of<Formula>(graph, sweep)) {}

  Reach reach() const { return {.distance = 1, .class_count = classes_.count(), .node_class = classes_.of_node}; }

  void score_pairs(NoScratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (std::size_t point = 0; point < formulas_.size(); ++point) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        scores(point, i) = formulas_[point].score(degree(pairs[i].source), degree(pairs[i].target));
      }
    }
  }

  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
    for (std::size_t other = 0; other < scores.size(); ++other) {
      scores[other] = formulas_[point].score(classes_.degrees[node_class], classes_.degrees[other]);
    }
  }

 private:
  double degree(Node x) const { return classes_.degrees[classes_.of_node[x]]; }

  DegreeClasses classes_;
  std::vector<Formula> formulas_;
};

}  // namespace kith
