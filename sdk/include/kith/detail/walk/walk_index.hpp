// Sums of walks, as (sum + offset) · factor(x, y). The weights of the walks of l + 1 steps from a node are those of l
// steps times the adjacency matrix, so one walk out to the longest length serves a whole sweep (schedule.hpp). Sixteen
// sources walk together. They list what they have reached while that is little (sparse_walk.hpp), and then hold a
// value for every node, a source in each vector lane (dense_walk.hpp); walker.hpp chooses at each step. Nodes with the
// same neighbours have the same walks, and so walk as one (numbering.hpp). A Family supplies the formula (family.hpp).
#pragma once

#include <kith/detail/directed/arcs.hpp>
#include <kith/detail/walk/family.hpp>
#include <kith/detail/walk/walk_pairs.hpp>
#include <kith/detail/walk/walk_plan.hpp>
#include <kith/sdk/index.hpp>

#include <limits>
#include <memory>

namespace kith::walk {

class WalkIndex {
 public:
  using Make = std::unique_ptr<const Family> (*)(Host, Graph, Sweep);

  struct Scratch {
    explicit Scratch(const WalkIndex& index)
        : walker(index.walked_, index.extents_, index.small_counts_, index.host_.vector_bits()),
          pairs(index.walked_, index.numbering_, index.schedule_, index.host_.vector_bits()) {}
    Walker walker;
    PairWalks pairs;
    Buffer<Node> targets;
    Buffer<double> sums, scores;
  };

  WalkIndex(Host host, Graph graph, Sweep sweep, Make make) : WalkIndex(host, graph, {graph, graph}, sweep, make) {}
  WalkIndex(Host host, const Arcs& arcs, bool backward, Sweep sweep, Make make)
      : WalkIndex(host, arcs.either(), {backward ? arcs.in() : arcs.out(), backward ? arcs.out() : arcs.in(), true},
                  sweep, make) {}

  // The formula sees `graph`.
  WalkIndex(Host host, Graph graph, const Steps& steps, Sweep sweep, Make make)
      : host_(host),
        family_(make(host, graph, sweep)),
        schedule_(family_->lengths),
        numbering_(steps.behind, announce_plan(steps.ahead),
                   [&](Node x, Node y) { return !steps.is_one_way && !graph.weighted() && scored_alike(x, y); }),
        walked_(steps, family_->through, numbering_),
        extents_(walked_, numbering_.renumbered()),
        small_counts_(walked_, schedule_.longest(),
                      numbering_.renumbered() && family_->through.empty() && !graph.weighted()) {
    refuse_overflow();
  }

  Reach reach() const {
    Reach reach{
        .distance = schedule_.longest(), .point_group = schedule_.group_of_point(), .order = numbering_.order()};
    if (family_->classes) {
      reach.class_count = family_->classes->count();
      reach.node_class = family_->classes->of_node;
    }
    return reach;
  }

  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
    if (family_->classes) family_->score_classes(point, node_class, scores);
  }

  std::span<const Node> stand_ins() const { return numbering_.stand_ins(); }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    for_source_batches(pairs, lanes, [&](const SourceBatch& batch) {
      scratch.pairs.sum(scratch.walker, batch, pairs, [&](const Schedule::Group& group, const double* sums) {
        const auto some = pairs.first(batch.first_pair[batch.count]).subspan(batch.first_pair[0]);
        for (const unsigned point : group.points)
          family_->finish_pairs(point, some, sums, &scores(point, batch.first_pair[0]));
      });
    });
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const std::size_t count = rows.sources().size();
    std::array<Node, lanes> sources{};
    std::array<Node, lanes> limits{};
    for (unsigned lane = 0; lane < count; ++lane) {
      sources[lane] = numbering_.walked(rows.sources()[lane]);
      limits[lane] = std::min(limit_of(rows, lane), nodes());
    }
    Walker& walker = scratch.walker;
    const Range targets = walker.side_after({sources.data(), count}, true);
    if (targets.begin > 0 && std::ranges::max(limits) <= targets.begin) return;
    walker.start({sources.data(), count}, {limits.data(), count}, schedule_.longest(), schedule_.layers());
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      if (length > 3) host_.stop_if_cancelled();
      walker.step(schedule_.at(length).additions, schedule_.at(length).points);
      for (const Schedule::Group& group : schedule_.at(length).finished) {
        if (walker.is_dense()) {
          const Range twins = numbering_.twins_of(walker.wanted());
          deliver_tiles(scratch, walker.wanted(), group, rows);
          deliver_tiles(scratch, {twins.begin, std::min(twins.end, limit_of(rows, count - 1))}, group, rows);
          continue;
        }
        for (unsigned lane = 0; lane < count; ++lane)
          deliver_row(scratch, walker.sparse().total(group.layer).terms(lane), group, lane, rows);
      }
    }
  }

 private:
  Node nodes() const { return walked_.graph().nodes(); }

  // The host wants the positions below it.
  Node limit_of(const Rows& rows, std::size_t lane) const {
    return rows.earlier_only() ? numbering_.position(rows.sources()[lane]) : UINT32_MAX;
  }

  bool scored_alike(Node x, Node y) const {
    return (family_->through.empty() || family_->through[x] == family_->through[y]) && family_->ends_alike(x, y);
  }

  // Returns whether walks may go dense.
  bool announce_plan(Graph graph) const {
    const WalkPlan plan = plan_walks(host_, graph, schedule_.longest());
    const auto edges = static_cast<double>(graph.edges());
    const double lists = schedule_.layers() + (plan.dense && family_->through.empty() ? 3 : 2);
    host_.require_memory(
        (plan.dense ? 88.0 * graph.nodes() + 8 * edges : 4.0 * graph.nodes()) + (graph.weighted() ? 32 * edges : 0),
        "the graph to walk on");
    host_.require_scratch(SparseProduct::bytes(graph.nodes()) +
                              lists * lanes * (plan.dense ? 8.0 * graph.nodes() : 12 * plan.most_reached),
                          "the walks");
    return plan.dense;
  }

  void refuse_overflow() const {
    const Graph graph = walked_.graph();
    double growth = 1;
    const auto all_steps = [&](Node x) {
      double sum = graph.weighted() ? 0 : graph.degree(x);
      for (const double weight : graph.weights(x)) sum += std::abs(weight);
      return sum;
    };
    for (Node x = 0; x < nodes(); ++x) growth = std::max(growth, all_steps(x) * walked_.through(x));
    std::vector<double> largest_totals(schedule_.layers(), 1);
    double largest_ratio = 1;
    for (const Lengths lengths : family_->lengths) largest_ratio = std::max(largest_ratio, lengths.ratio);
    if (nodes() * std::pow(growth * largest_ratio, schedule_.longest()) < std::numeric_limits<double>::max() / 1000)
      return;
    std::vector<double> leaving(nodes());  // all the walks from a node, which bound those to any one target
    std::vector<double> next(nodes());
    for (Node x = 0; x < nodes(); ++x) leaving[x] = all_steps(x);
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      host_.stop_if_cancelled();
      double most = 0;
      for (Node y = 0; y < nodes(); ++y) most = std::max(most, next[y] = walked_.leaving(y, leaving.data()));
      for (const Schedule::Addition& addition : schedule_.at(length).additions) {
        double& total = largest_totals[addition.layer];
        total = (addition.fresh ? 0 : total) + addition.coefficient * most;
        if (!std::isfinite(total)) most = HUGE_VAL;
      }
      if (!std::isfinite(most)) {
        throw undefined("the number of walks of " + std::to_string(length) +
                        " steps, times their weight, overflows a double on this network; use shorter walks");
      }
      leaving.swap(next);
    }
  }

  // The row in the host's own nodes, with the twins below its limit.
  Terms in_original_nodes(Scratch& scratch, Terms row, Node limit) const {
    if (!numbering_.renumbered()) return row;
    const std::span<const Node> order = numbering_.order();
    grow(scratch.targets, order.size());
    Node* const targets = scratch.targets.data();
    std::size_t count = row.nodes.size();
    for (std::size_t i = 0; i < count; ++i) targets[i] = order[row.nodes[i]];
    if (!numbering_.has_twins() || limit <= nodes()) return {{targets, count}, row.values};
    grow(scratch.sums, order.size());
    std::copy_n(row.values, count, scratch.sums.data());
    for (std::size_t i = 0; i < row.nodes.size(); ++i) {
      const Range twins = numbering_.twins_of({row.nodes[i], row.nodes[i] + 1});
      for (Node twin = twins.begin; twin < std::min(twins.end, limit); ++twin) {
        targets[count] = order[twin];
        scratch.sums[count++] = row.values[i];
      }
    }
    return {{targets, count}, scratch.sums.data()};
  }

  void deliver_row(Scratch& scratch, Terms total, const Schedule::Group& group, unsigned lane, const Rows& rows) const {
    if (total.nodes.empty()) return;
    const Terms row = in_original_nodes(scratch, total, limit_of(rows, lane));
    grow(scratch.scores, row.nodes.size());
    rows.open_row(group.id, lane, row.nodes);
    for (const unsigned point : group.points) {
      family_->finish_row(point, rows.sources()[lane], row, scratch.scores.data(), host_.vector_bits());
      rows.put(point, scratch.scores.data());
    }
  }

  void deliver_tiles(Scratch& scratch, Range positions, const Schedule::Group& group, const Rows& rows) const {
    grow(scratch.scores, (tile_piece + 1) * lanes);
    const double* const sums = scratch.walker.dense().total(group.layer);
    for (Node first = positions.begin; first < positions.end; first += tile_piece) {
      const std::span<const Node> targets =
          numbering_.order().subspan(first, std::min(tile_piece, positions.end - first));
      rows.open_tile(group.id, targets);
      for (const unsigned point : group.points) {
        family_->finish_tile(point, {rows.sources(), targets, numbering_.walked_at() + first, sums},
                             scratch.scores.data(), host_.vector_bits());
        rows.put(point, scratch.scores.data());
      }
    }
  }

  Host host_;
  std::unique_ptr<const Family> family_;
  Schedule schedule_;
  Numbering numbering_;
  WalkGraph walked_;
  Extents extents_;
  SmallCounts small_counts_;
};

}  // namespace kith::walk
