#pragma once

#include <kith/kernels/walk/dense_walk.hpp>

namespace kith::walk {

// Walks from a few sources in step: sparse while they have reached little, and dense once that is cheaper.
// Nodes are positions in the WalkGraph.
class Walker {
 public:
  // Measured costs, in units of one edge of a dense step.
  static constexpr std::uint64_t sparse_edge = 2, dense_node = 16;

  Walker(const WalkGraph& walked, unsigned vector_bits)
      : walked_(walked),
        sparse_(lanes, SparseWalk(vector_bits)),
        dense_(walked, vector_bits),
        row_(walked.graph().nodes(), vector_bits) {}

  // Takes the first step of `length`. Only the values at the nodes below `wanted` will be read.
  void start(std::span<const Node> sources, unsigned length, Node wanted, unsigned layers) {
    walked_.graph().prefetch_paths(sources);
    count_ = sources.size();
    for (std::size_t lane = 0; lane < count_; ++lane) sparse_[lane].start(walked_, sources[lane], layers);
    const auto [lowest, highest] = std::minmax_element(sources.begin(), sources.end());
    reached_ = walked_.widened({*lowest, *highest + 1});
    needed_.assign(1, wanted);
    while (needed_.size() < length) needed_.push_back(walked_.widened({0, needed_.back()}).end);
    needed_.pop_back();
    layers_ = layers;
    wanted_ = wanted;
    is_dense_ = false;
  }

  // One step further, after which the additions are made.
  void step(std::span<const Schedule::Addition> additions) {
    const Range next = walked_.widened(reached_);
    const Range computed{next.begin, std::min(next.end, needed_.back())};
    if (!is_dense_ && dense_is_cheaper(next)) go_dense();
    reached_ = next;
    needed_.pop_back();
    if (is_dense_) {
      dense_.step(computed);
      for (const Schedule::Addition addition : additions) dense_.add(addition, wanted());
      return;
    }
    for (SparseWalk& walk : active()) {
      if (needed_.empty() && additions.size() == 1) {
        walk.finish(walked_, computed.end, additions[0], row_);
        continue;
      }
      walk.step(walked_, computed.end, row_);
      for (const Schedule::Addition addition : additions) walk.add(addition, wanted_, row_);
    }
  }

  bool is_dense() const { return is_dense_; }
  const DenseWalk& dense() const { return dense_; }
  SparseWalk& sparse(std::size_t lane) { return sparse_[lane]; }
  // Outside it, every value that is wanted is zero.
  Range wanted() const { return {reached_.begin, std::min(reached_.end, wanted_)}; }

  // Calls use(value_at), where value_at(node) is the value of one lane's walk at any node.
  template <class Use>
  void look_up(std::size_t lane, Use&& use) {
    if (!is_dense_) return row_.look_up(sparse_[lane].frontier(), use);
    use([this, lane](Node x) {
      return x >= reached_.begin && x < reached_.end ? dense_.values()[x * lanes + lane] : 0;
    });
  }

 private:
  std::span<SparseWalk> active() { return {sparse_.data(), count_}; }

  bool dense_is_cheaper(Range range) {
    const Graph graph = walked_.graph();
    if (!walked_.renumbered()) return false;
    std::uint64_t crossed = 0;
    for (const SparseWalk& walk : active()) crossed += walk.edges_to_cross(graph);
    return sparse_edge * crossed >
           graph.offset(range.end) - graph.offset(range.begin) + dense_node * (range.end - range.begin);
  }

  void go_dense() {
    Range reach = reached_;
    for (std::size_t remaining = 0; remaining < needed_.size(); ++remaining) reach = walked_.widened(reach);
    dense_.adopt(active(), walked_.widened(reach), {reach.begin, std::min(reach.end, wanted_)}, layers_);
    is_dense_ = true;
  }

  const WalkGraph& walked_;
  std::vector<SparseWalk> sparse_;
  DenseWalk dense_;
  SparseRow row_;
  std::vector<Node> needed_;  // for each step still to come, the next one last: only nodes below this matter
  Range reached_;
  std::size_t count_ = 0;
  unsigned layers_ = 0;
  Node wanted_ = 0;
  bool is_dense_ = false;
};

}  // namespace kith::walk
