// An index that sums over common neighbours: S = A·diag(w)·A, one sparse row at a time, so that all pairs together
// cost the number of two-step paths.
//
//   double through(Graph, Node z) const;                       optional: w(z), or else 1. Only for degree 2 or more
//   double scale(double sum, double kx, double ky) const;      optional: the score, given a sum that is not 0
#pragma once

#include <kith/kernels/sparse_row.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
class CommonNeighbourSum {
 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const CommonNeighbourSum& index) : row(index.graph_.nodes()) {}
    SparseRow row;
  };

  CommonNeighbourSum(Host host, Graph graph, Sweep sweep) : graph_(graph) {
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(sweep.size() + 1), "the neighbours' weights");
    formulas_ = formulas_of<Formula>(graph, sweep);
    for (const Formula& formula : formulas_) {
      groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
      if constexpr (weighted) {
        Buffer<double>& weights = weights_.emplace_back(graph.nodes());
        for (Node z = 0; z < graph.nodes(); ++z) weights[z] = graph.degree(z) < 2 ? 0 : formula.through(graph, z);
      }
    }
  }

  Reach reach() const { return {.distance = 2, .point_group = groups_}; }

  void score_pairs(Scratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (const unsigned point : groups_) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        const auto [x, y] = pairs[i];
        double sum = 0;
        graph_.common_neighbours(x, y, [&](Node z) { sum += weight(point, z); });
        scores(point, i) = scaled(point, sum, x, y);
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    prefetch_paths(rows.sources());
    for (unsigned source = 0; source < rows.sources().size(); ++source) {
      const Node x = rows.sources()[source];
      const Node limit = rows.earlier_only() ? x : graph_.nodes();
      for (const unsigned point : groups_) {
        for (const Node z : graph_.neighbours(x)) scratch.row.add(graph_.neighbours(z), limit, weight(point, z));
        const auto [targets, sums] = scratch.row.take();
        if (targets.empty()) continue;
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = scaled(point, sums[i], x, targets[i]);
        rows.open_row(point, source, targets);
        rows.put(point, sums.data());
      }
    }
  }

 private:
  static constexpr bool weighted = requires { &Formula::through; };
  static constexpr bool has_scale = requires { &Formula::scale; };

  // On a large network a row spends its time waiting for its neighbours' lists, unless they are all asked for at once.
  void prefetch_paths(std::span<const Node> sources) const {
    for (const Node x : sources) {
      for (const Node z : graph_.neighbours(x)) {
        __builtin_prefetch(graph_.neighbours(z).data());
        if constexpr (weighted) __builtin_prefetch(&weights_[0][z]);
      }
    }
  }

  double weight(unsigned point, Node z) const { return weighted ? weights_[point][z] : 1; }

  double scaled(unsigned point, double sum, Node x, Node y) const {
    if constexpr (has_scale) return sum == 0 ? 0 : formulas_[point].scale(sum, graph_.degree(x), graph_.degree(y));
    return sum;
  }

  Graph graph_;
  std::vector<Formula> formulas_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  std::vector<Buffer<double>> weights_;
};

}  // namespace kith
