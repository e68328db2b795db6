#pragma once

#include <kith/kernels/walk/dense_walk.hpp>

namespace kith::walk {

// Walks from a few sources in step: sparse while they have reached little, and dense once that is cheaper.
// Nodes are those of the WalkGraph's own graph.
class Walker {
 public:
  // Measured costs, in units of one edge of a dense step. Each point that is delivered adds to them.
  static constexpr std::uint64_t sparse_edge(std::uint64_t points) { return 3 + 2 * points; }
  static constexpr std::uint64_t dense_node(std::uint64_t points) { return 8 + 28 * points; }

  Walker(const WalkGraph& walked, unsigned vector_bits)
      : walked_(walked), sparse_(walked, vector_bits), dense_(walked, vector_bits) {}

  // Takes the first step of `length`. Only the values at the nodes below each source's limit will be read.
  void start(std::span<const Node> sources, std::span<const Node> limits, unsigned length, unsigned layers) {
    sparse_.start(sources, limits, layers);
    wanted_ = std::max(*std::max_element(limits.begin(), limits.end()), 1U);
    const auto [lowest, highest] = std::minmax_element(sources.begin(), sources.end());
    reached_ = walked_.widened({*lowest, *highest + 1});
    needed_.assign(1, wanted_);
    while (needed_.size() < length) needed_.push_back(walked_.widened({0, needed_.back()}).end);
    needed_.pop_back();
    small_steps_ = length;
    for (const Node x : sources) small_steps_ = std::min(small_steps_, walked_.small_steps(x));
    layers_ = layers;
    is_dense_ = false;
  }

  // One step further, after which the additions are made, and so many points are delivered.
  void step(std::span<const Schedule::Addition> additions, std::size_t points) {
    const Range next = walked_.widened(reached_);
    const Range computed{next.begin, std::min(next.end, needed_.back())};
    if (!is_dense_ && dense_is_cheaper(next, points, sparse_.plan_step(computed.end, additions, needed_.size() == 1)))
      go_dense();
    reached_ = next;
    needed_.pop_back();
    is_dense_ ? dense_.step(computed, additions, wanted_, small_steps_ > 0) : sparse_.step();
    if (small_steps_ > 0) --small_steps_;
  }

  bool is_dense() const { return is_dense_; }
  const DenseWalk& dense() const { return dense_; }
  const SparseWalk& sparse() const { return sparse_; }
  // Outside it, every value that is wanted is zero.
  Range wanted() const { return {reached_.begin, std::clamp(wanted_, reached_.begin, reached_.end)}; }

  // Calls use(value_at), where value_at(node) is the value of one lane's walk at any node.
  template <class Use>
  void look_up(std::size_t lane, Use&& use) {
    if (!is_dense_) return sparse_.look_up(lane, use);
    use([this, lane](Node x) { return x >= reached_.begin && x < reached_.end ? dense_.value(x, lane) : 0; });
  }

 private:
  bool dense_is_cheaper(Range range, std::size_t points, std::uint64_t crossed) const {
    const Graph graph = walked_.graph();
    if (!walked_.renumbered()) return false;
    return sparse_edge(points) * crossed >
           graph.offset(range.end) - graph.offset(range.begin) + dense_node(points) * (range.end - range.begin);
  }

  void go_dense() {
    Range reach = reached_;
    for (std::size_t remaining = 0; remaining < needed_.size(); ++remaining) reach = walked_.widened(reach);
    dense_.adopt(sparse_, walked_.widened(reach), {reach.begin, std::clamp(wanted_, reach.begin, reach.end)}, layers_,
                 small_steps_ > 0);
    is_dense_ = true;
  }

  const WalkGraph& walked_;
  SparseWalk sparse_;
  DenseWalk dense_;
  std::vector<Node> needed_;  // for each step still to come, the next one last: only nodes below this matter
  Range reached_;
  unsigned layers_ = 0;
  unsigned small_steps_ = 0;  // still to come
  Node wanted_ = 0;
  bool is_dense_ = false;
};

}  // namespace kith::walk
