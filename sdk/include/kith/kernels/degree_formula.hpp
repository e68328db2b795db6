// An index that depends on the two degrees alone, so that the host ranks pairs of degrees instead of pairs of nodes:
//
//   double score(double kx, double ky) const;
//   static constexpr bool increasing = true;      optional: no score falls as a degree rises
//
// On a weighted graph it gets strengths. Where too many of those differ, it delivers rows, the strongest nodes first.
#pragma once

#include <kith/detail/degree_classes.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
concept ScoresDegrees = requires(const Formula formula, double k) { k = formula.score(k, k); };

template <class Formula>
class DegreeFormula {
  static_assert(ScoresDegrees<Formula>, "the formula needs a public `double score(double, double) const`");

 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const DegreeFormula& /*index*/) {}
    Buffer<double> scores;
  };

  DegreeFormula(Host host, Graph graph, Sweep sweep)
      : classes_(host, graph), formulas_(formulas_of<Formula>(graph, sweep)), first_side_(graph.first_side()) {
    if (!graph.weighted() || classes_.count() <= costs::most_strength_classes) return;
    order_.resize(graph.nodes());
    std::iota(order_.begin(), order_.end(), 0);
    const auto key = [&](Node x) { return std::pair(x < first_side_, degree(x)); };
    std::stable_sort(order_.begin(), order_.end(), [&](Node x, Node y) { return key(x) > key(y); });
    positions_.resize(graph.nodes());
    for (const Node x : order_) {
      positions_[x] = static_cast<Node>(strengths_.size());
      strengths_.push_back(degree(x));
    }
  }

  Reach reach() const {
    if (!order_.empty()) return {.order = order_};
    return {.distance = 1, .class_count = classes_.count(), .node_class = classes_.of_node};
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    constexpr std::size_t piece = 2048;
    grow(scratch.scores, piece);
    for (unsigned lane = 0; lane < rows.sources().size() && !order_.empty(); ++lane) {
      const double own = degree(rows.sources()[lane]);
      const auto [begin, end] = positions_wanted(rows, rows.sources()[lane]);
      for (std::size_t first = begin; first < end; first += piece) {
        const std::size_t count = std::min(piece, end - first);
        rows.open_row(0, lane, std::span(order_).subspan(first, count));
        for (std::size_t point = 0; point < formulas_.size(); ++point) {
          for (std::size_t i = 0; i < count; ++i)
            scratch.scores[i] = formulas_[point].score(own, strengths_[first + i]);
          rows.put(point, scratch.scores.data());
        }
      }
    }
  }

  void score_pairs(Scratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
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

  std::pair<std::size_t, std::size_t> positions_wanted(const Rows& rows, Node x) const {
    const std::size_t begin = x < first_side_ ? first_side_ : 0;
    std::size_t end = first_side_ > 0 && x >= first_side_ ? first_side_ : order_.size();
    if (rows.earlier_only()) end = std::clamp<std::size_t>(positions_[x], begin, end);
    if constexpr (requires { requires Formula::increasing; }) {
      const auto reaches_floor = [&](double other) {
        return std::any_of(formulas_.begin(), formulas_.end(),
                           [&](const Formula& it) { return it.score(degree(x), other) >= rows.floor(); });
      };
      end = static_cast<std::size_t>(
          std::partition_point(strengths_.data() + begin, strengths_.data() + end, reaches_floor) - strengths_.data());
    }
    return {begin, end};
  }

  DegreeClasses classes_;
  std::vector<Formula> formulas_;
  Node first_side_;
  Buffer<Node> order_, positions_;  // for rows: each side by falling strength
  Buffer<double> strengths_;        // in that order
};

}  // namespace kith
