#pragma once

#include <kith/kernels/sparse_row.hpp>
#include <kith/kernels/walk/schedule.hpp>
#include <kith/kernels/walk/walk_graph.hpp>

namespace kith::walk {

// A walk from one source that lists the nodes that it has reached, so a step costs only the edges that it crosses.
// Walks share a SparseRow, which is empty between calls.
class SparseWalk {
 public:
  explicit SparseWalk(unsigned vector_bits) : vector_bits_(vector_bits), frontier_(vector_bits) {}

  // The walks of one step.
  void start(const WalkGraph& walked, Node source, unsigned layers) {
    const Run first{walked.graph().neighbours(source), 1};
    frontier_.assign({&first, 1}, first.nodes.size(), walked.graph().nodes());
    if (totals_.size() < layers) totals_.resize(layers, EntryList(vector_bits_));
    for (EntryList& total : totals_) total.clear();
  }

  const EntryList& frontier() const { return frontier_; }
  const EntryList& total(unsigned layer) const { return totals_[layer]; }

  std::uint64_t edges_to_cross(Graph graph) const {
    std::uint64_t edges = 0;
    for (const Node x : frontier_.node_span()) edges += graph.degree(x);
    return edges;
  }

  // One step further, to the nodes below `limit`.
  void step(const WalkGraph& walked, Node limit, SparseRow& row) {
    cross_edges(walked, limit, row);
    frontier_.clear();
    row.take(frontier_);
  }

  // Only the totals at the nodes below `limit` are right afterwards.
  void add(Schedule::Addition addition, Node limit, SparseRow& row) {
    EntryList& total = totals_[addition.layer];
    if (addition.fresh) {
      total.clear();
      return total.append_passing(frontier_.node_span(), frontier_.values(), {.limit = limit});
    }
    row.add(frontier_, limit);
    row.take_into(total, addition.coefficient);
  }

  // `step` and `add` in one, for the last step, whose frontier nobody reads.
  void finish(const WalkGraph& walked, Node limit, Schedule::Addition addition, SparseRow& row) {
    if (addition.fresh) totals_[addition.layer].clear();
    cross_edges(walked, limit, row);
    row.take_into(totals_[addition.layer], addition.coefficient);
  }

 private:
  void cross_edges(const WalkGraph& walked, Node limit, SparseRow& row) {
    const Graph graph = walked.graph();
    const Node* const nodes = frontier_.nodes();
    const double* const values = frontier_.values();
    const double* const through = walked.weighted() ? walked.through() : nullptr;
    row.add(frontier_.size(), limit, [=](std::size_t i) {
      const std::span<const Node> around = graph.neighbours(nodes[i]);
      __builtin_prefetch(around.data());
      return Run{around, through == nullptr ? values[i] : values[i] * through[nodes[i]]};
    });
  }

  unsigned vector_bits_;
  EntryList frontier_;
  std::vector<EntryList> totals_;
};

}  // namespace kith::walk
