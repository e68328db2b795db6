#pragma once

#include <kith/detail/walk/dense_walk.hpp>

namespace kith::walk {

// Walks from a few sources in step: sparse while they have reached little, and dense once that is cheaper.
// Nodes are those of the WalkGraph's own graph.
class Walker {
 public:
  Walker(const WalkGraph& walked, const Extents& extents, const SmallCounts& small, Simd simd)
      : graph_(walked.behind()), extents_(extents), small_(small), sparse_(walked, simd), dense_(walked, small, simd) {}

  // Where the walks from these sources are after an odd or an even number of steps: on one side, or anywhere.
  Range side_after(std::span<const Node> sources, bool odd) const {
    const auto [lowest, highest] = std::ranges::minmax(sources);
    const Node boundary = graph_.first_side();
    if (boundary == 0 || (lowest < boundary) != (highest < boundary)) return {0, graph_.nodes()};
    return (lowest < boundary) == odd ? Range{boundary, graph_.nodes()} : Range{0, boundary};
  }

  // Takes the first step of `length`. Only the values at the nodes below each source's limit will be read, and only
  // the totals at those that it may link to.
  void start(std::span<const Node> sources, std::span<const Node> limits, unsigned length, unsigned layers) {
    sparse_.start(sources, limits, layers);
    wanted_ = std::max(*std::max_element(limits.begin(), limits.end()), 1U);
    targets_ = side_ = side_after(sources, true);
    next_side_ = side_after(sources, false);
    const auto [lowest, highest] = std::minmax_element(sources.begin(), sources.end());
    reached_ = extents_.widened({*lowest, *highest + 1});
    needed_.assign(1, wanted_);
    while (needed_.size() < length) needed_.push_back(extents_.widened({0, needed_.back()}).end);
    needed_.pop_back();
    small_steps_ = length;
    for (const Node x : sources) small_steps_ = std::min(small_steps_, small_.steps(x));
    layers_ = layers;
    is_dense_ = false;
  }

  // One step further, after which the additions are made, and so many points are delivered.
  void step(std::span<const Schedule::Addition> additions, std::size_t points) {
    const Range next = extents_.widened(reached_);
    const Range computed{next.begin, std::min(next.end, needed_.back())};
    std::swap(side_, next_side_);
    if (!is_dense_ &&
        dense_is_cheaper(next.within(side_), points, sparse_.plan_step(computed.end, additions, needed_.size() == 1)))
      go_dense();
    reached_ = next;
    needed_.pop_back();
    is_dense_ ? dense_.step({computed, side_, targets_.within({0, wanted_})}, additions, small_steps_ > 0)
              : sparse_.step();
    if (small_steps_ > 0) --small_steps_;
  }

  bool is_dense() const { return is_dense_; }
  const DenseWalk& dense() const { return dense_; }
  const SparseWalk& sparse() const { return sparse_; }
  // Outside it, every value that is wanted is zero.
  Range wanted() const { return reached_.within({0, wanted_}).within(targets_); }

  // Calls use(value_at), where value_at(node) is the value of one lane's walk at any node.
  template <class Use>
  void look_up(std::size_t lane, Use&& use) {
    if (!is_dense_) return sparse_.look_up(lane, use);
    use([this, lane](Node x) { return x >= reached_.begin && x < reached_.end ? dense_.value(x, lane) : 0; });
  }

 private:
  bool dense_is_cheaper(Range range, std::size_t points, std::uint64_t crossed) const {
    return extents_.known() &&
           costs::sparse_edge(points) * crossed > graph_.offset(range.end) - graph_.offset(range.begin) +
                                                      costs::dense_node(points) * (range.end - range.begin);
  }

  void go_dense() {
    Range reach = reached_;
    for (std::size_t remaining = 0; remaining < needed_.size(); ++remaining) reach = extents_.widened(reach);
    dense_.adopt(sparse_, extents_.widened(reach), {reach.begin, std::clamp(wanted_, reach.begin, reach.end)}, layers_,
                 small_steps_ > 0);
    is_dense_ = true;
  }

  Graph graph_;
  const Extents& extents_;
  const SmallCounts& small_;
  SparseWalk sparse_;
  DenseWalk dense_;
  std::vector<Node> needed_;  // for each step still to come, the next one last: only nodes below this matter
  Range reached_, targets_, side_, next_side_;
  unsigned layers_ = 0;
  unsigned small_steps_ = 0;  // still to come
  Node wanted_ = 0;
  bool is_dense_ = false;
};

}  // namespace kith::walk
