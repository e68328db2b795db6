#pragma once

#include <kith/detail/inverse/factor.hpp>
#include <kith/sdk/index.hpp>

#include <optional>

namespace kith::inverse {

// The entries of M⁻¹ that some pairs or rows need, for a matrix M at each point of a sweep.
template <class Scalar>
class Solver {
 public:
  struct Scratch {
    explicit Scratch(const Solver& solver)
        : tile(solver.pattern_.size()),
          sources(solver.pattern_),
          targets(solver.pattern_),
          scores((tile_piece + 1) * lanes) {}
    Tile<Scalar> tile;  // the entries, by the target's place and the source's lane
    Ancestry sources, targets;
    Buffer<double> scores;
  };

  Solver(Host host, Graph graph, std::size_t points)
      : pattern_(host, graph, static_cast<double>(points), Tile<Scalar>::is_complex ? 2 : 1), factors_(points) {
    host.require_scratch(8.0 * Tile<Scalar>::stride * graph.nodes(), "the solves");
    // A backward solve from the last place gives the later places first, so those are the earlier in a row's order.
    for (Node place = graph.nodes(); place-- > 0;) order_.push_back(pattern_.node(place));
    for (unsigned point = 0; point < points; ++point) groups_.push_back(point);
  }

  // Before any solve. The arguments are those of Factor, for each point.
  void factorise(Host host, const std::function<Scalar(std::size_t, Node)>& diagonal, std::span<const Scalar> edges,
                 bool grounded) {
    host.parallel_for(factors_.size(), [&](std::uint64_t point, unsigned /*thread*/) {
      factors_[point].emplace(host, pattern_, [&](Node x) { return diagonal(point, x); }, edges[point], grounded);
    });
    for (std::optional<Factor<Scalar>>& factor : factors_) factor->invert_tail(host);
  }

  const Pattern& pattern() const { return pattern_; }
  const Factor<Scalar>& factor(unsigned point) const { return *factors_[point]; }
  Node component(Node x) const { return pattern_.root(pattern_.place(x)); }
  Reach reach() const { return {.point_group = groups_, .order = order_}; }

  // Calls read(point, batch) while the tile holds the entries of that batch's pairs.
  void solve_pairs(Scratch& scratch, std::span<const Pair> pairs,
                   const std::function<void(unsigned, const SourceBatch&)>& read) const {
    for_source_batches(pairs, lanes, [&](const SourceBatch& batch) {
      const std::span<const Node> sources(batch.sources.data(), batch.count);
      scratch.targets.clear();
      for (std::size_t i = batch.first_pair[0]; i < batch.first_pair[batch.count]; ++i)
        scratch.targets.add(pattern_.place(pairs[i].target));
      const std::span<const Node> wanted = scratch.targets.sorted();
      for (const unsigned point : groups_) {
        const std::span<const Node> touched = solve_forward(scratch, point, sources, 0);
        factors_[point]->backward(scratch.tile, wanted.size(), [wanted](std::size_t i) { return wanted[i]; });
        read(point, batch);
        scratch.tile.clear(touched);
        scratch.tile.clear(wanted);
        if (reach_tail(sources)) scratch.tile.clear(pattern_.tail_begin(), pattern_.tail_end());
      }
    });
  }

  // finish(point, targets, top) turns the tile's entries into the scratch's scores, which are then delivered. The
  // targets are at the places from top − 1 downwards.
  void solve_rows(Scratch& scratch, const Rows& rows,
                  const std::function<void(unsigned, std::span<const Node>, Node)>& finish) const {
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
        finish(point, targets, top);
        rows.open_tile(point, targets);
        rows.put(point, scratch.scores.data());
      }
      scratch.tile.clear(low, high);
    }
  }

 private:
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

  Pattern pattern_;
  std::vector<std::optional<Factor<Scalar>>> factors_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  Buffer<Node> order_;
};

}  // namespace kith::inverse
