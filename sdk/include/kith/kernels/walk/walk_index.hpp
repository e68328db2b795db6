// An index of the form (sum of walks + offset) · factor(x, y), with one walk for a whole sweep. A Family supplies:
//
//   Family(Host, Graph, Sweep);
//   Lengths lengths(point) const;
//   std::span<const double> through() const;     the weights of inner nodes; empty for all ones
//   Scale scale(point) const;                    with `offset`, end(node) and factor(end, end)
//   const DegreeClasses& classes() const;        if any offset is not 0; then end(node) is the node's class
#pragma once

#include <kith/kernels/walk/walk_plan.hpp>
#include <kith/sdk/index.hpp>

#include <limits>

namespace kith::walk {

template <class Family>
class WalkIndex {
 public:
  using Definition = typename Family::Definition;

  struct Scratch {
    explicit Scratch(const WalkIndex& index)
        : walker(index.walked_, index.host_.vector_bits()), row(index.host_.vector_bits()) {}
    Walker walker;
    EntryList row;
    Buffer<double> sums, scores;
  };

  WalkIndex(Host host, Graph graph, Sweep sweep)
      : host_(host),
        family_(host, graph, sweep),
        schedule_(lengths_of(sweep)),
        walked_(graph, family_.through(), announce_plan(graph)) {
    refuse_overflow();
  }

  Reach reach() const {
    Reach reach{.distance = schedule_.longest(), .point_group = schedule_.group_of_point(), .order = walked_.order()};
    if constexpr (has_classes) {
      reach.class_count = family_.classes().count();
      reach.node_class = family_.classes().of_node;
    }
    return reach;
  }

  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
    if constexpr (has_classes) {
      const auto scale = family_.scale(point);
      for (unsigned other = 0; other < scores.size(); ++other) {
        scores[other] = scale.offset * scale.factor(node_class, other);
      }
    }
  }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    for_source_batches(pairs, lanes, [&](SourceBatch batch) {
      for (Node& source : batch.sources) source = walked_.position(source);
      score_batch(scratch, batch, pairs, scores);
    });
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const std::size_t count = rows.sources().size();
    std::array<Node, lanes> sources{};
    for (std::size_t lane = 0; lane < count; ++lane) sources[lane] = walked_.position(rows.sources()[lane]);
    Walker& walker = scratch.walker;
    walker.start({sources.data(), count}, schedule_.longest(), rows.earlier_only() ? sources[count - 1] + 1 : nodes(),
                 schedule_.layers());
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      walker.step(schedule_.at(length).additions);
      for (const Schedule::Group& group : schedule_.at(length).finished) {
        if (walker.is_dense()) {
          deliver_tiles(scratch, group, rows);
          continue;
        }
        for (unsigned lane = 0; lane < count; ++lane)
          deliver_row(scratch, walker.sparse(lane).total(group.layer), group, lane, rows);
      }
    }
  }

 private:
  static constexpr bool has_classes = requires { &Family::classes; };

  Node nodes() const { return walked_.graph().nodes(); }

  // Returns whether walks may go dense.
  bool announce_plan(Graph graph) const {
    const WalkPlan plan = plan_walks(host_, graph, schedule_.longest());
    const double lists = schedule_.layers() + 2;
    host_.require_memory(WalkGraph::bytes(graph, plan.dense), "the graph to walk on");
    host_.require_scratch(
        SparseRow::bytes(graph.nodes()) + lists * lanes * (plan.dense ? 8.0 * graph.nodes() : 12 * plan.most_reached),
        "the walks");
    return plan.dense;
  }

  Schedule lengths_of(Sweep sweep) const {
    std::vector<Lengths> lengths;
    for (unsigned point = 0; point < sweep.size(); ++point) lengths.push_back(family_.lengths(point));
    return Schedule(lengths);
  }

  // The weight of the walks that arrive at y by one more step.
  template <class ValueAt>
  double arriving(Node y, const ValueAt& value_at) const {
    double sum = 0;
    for (const Node z : walked_.graph().neighbours(y)) {
      sum += walked_.weighted() ? walked_.through()[z] * value_at(z) : value_at(z);
    }
    return sum;
  }

  void refuse_overflow() const {
    const Graph graph = walked_.graph();
    double growth = 1;
    for (Node x = 0; x < nodes(); ++x)
      growth = std::max(growth, graph.degree(x) * (walked_.weighted() ? walked_.through()[x] : 1));
    if (nodes() * std::pow(growth, schedule_.longest()) < std::numeric_limits<double>::max()) return;
    std::vector<double> leaving(nodes());  // all the walks from a node, which bound those to any one target
    std::vector<double> next(nodes());
    for (Node x = 0; x < nodes(); ++x) leaving[x] = graph.degree(x);
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      host_.stop_if_cancelled();
      for (Node y = 0; y < nodes(); ++y) {
        next[y] = arriving(y, [&](Node z) { return leaving[z]; });
        if (std::isfinite(next[y])) continue;
        throw undefined("the number of walks of " + std::to_string(length) +
                        " steps overflows a double on this network; use shorter walks");
      }
      leaving.swap(next);
    }
  }

  void score_batch(Scratch& scratch, const SourceBatch& batch, std::span<const Pair> pairs, PairScores scores) const {
    const std::size_t first = batch.first_pair[0];
    const std::size_t count = batch.first_pair[batch.count] - first;
    grow(scratch.scores, count);
    grow(scratch.sums, count * schedule_.layers());
    scratch.walker.start({batch.sources.data(), batch.count}, schedule_.longest(), nodes(), 0);
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      // The last step is taken at the targets only.
      const bool last = length == schedule_.longest();
      if (!last) scratch.walker.step({});
      const Schedule::Step& step = schedule_.at(length);
      for (std::size_t lane = 0; lane < batch.count && !step.additions.empty(); ++lane) {
        scratch.walker.look_up(lane, [&](const auto& value_at) {
          for (std::size_t i = batch.first_pair[lane]; i < batch.first_pair[lane + 1]; ++i) {
            const Node y = walked_.position(pairs[i].target);
            scratch.scores[i - first] = last ? arriving(y, value_at) : value_at(y);
          }
        });
      }
      for (const auto [layer, coefficient, fresh] : step.additions) {
        double* const sums = &scratch.sums[layer * count];
        for (std::size_t i = 0; i < count; ++i) sums[i] = (fresh ? 0 : sums[i]) + coefficient * scratch.scores[i];
      }
      for (const Schedule::Group& group : step.finished) {
        for (const unsigned point : group.points) {
          const auto scale = family_.scale(point);
          for (std::size_t i = 0; i < count; ++i) {
            const auto [x, y] = pairs[first + i];
            scores(point, first + i) = finished(scale, scratch.sums[group.layer * count + i], x, y);
          }
        }
      }
    }
  }

  template <class Scale>
  static double finished(const Scale& scale, double sum, Node x, Node y) {
    return (sum + scale.offset) * scale.factor(scale.end(x), scale.end(y));
  }

  void deliver_row(Scratch& scratch, const EntryList& total, const Schedule::Group& group, unsigned source,
                   const Rows& rows) const {
    const Node x = rows.sources()[source];
    scratch.row.clear();
    scratch.row.append_passing(total.node_span(), total.value_span().data(),
                               {.limit = rows.earlier_only() ? walked_.position(x) : nodes()});
    const std::size_t count = scratch.row.size();
    if (count == 0) return;
    Node* const targets = scratch.row.nodes();
    if (walked_.renumbered()) {
      for (std::size_t i = 0; i < count; ++i) targets[i] = walked_.order()[targets[i]];
    }
    grow(scratch.scores, count);
    const double* const sums = scratch.row.values();
    double* const scores = scratch.scores.data();
    rows.open_row(group.id, source, {targets, count});
    for (const unsigned point : group.points) {
      const auto scale = family_.scale(point);
      const auto own = scale.end(x);
      for (std::size_t i = 0; i < count; ++i)
        scores[i] = (sums[i] + scale.offset) * scale.factor(own, scale.end(targets[i]));
      rows.put(point, scores);
    }
  }

  void deliver_tiles(Scratch& scratch, const Schedule::Group& group, const Rows& rows) const {
    grow(scratch.scores, (tile_piece + 1) * lanes);
    const Range wanted = scratch.walker.wanted();
    for (Node first = wanted.begin; first < wanted.end; first += tile_piece) {
      const std::span<const Node> targets = walked_.order().subspan(first, std::min(tile_piece, wanted.end - first));
      const double* const sums = scratch.walker.dense().total(group.layer) + first * lanes;
      rows.open_tile(group.id, targets);
      for (const unsigned point : group.points) {
        with_vectors(host_.vector_bits(), [&]<class Width>(Width) {
          finish_tile<Width>(family_.scale(point), rows.sources(), targets, sums, scratch.scores.data());
        });
        rows.put(point, scratch.scores.data());
      }
    }
  }

  template <class Width, class Scale>
  static void finish_tile(const Scale scale, std::span<const Node> sources, std::span<const Node> targets,
                          const double* sums, double* scores) {
    using Vector = typename Width::Vector;
    using End = decltype(scale.end(0));
    std::array<End, lanes> ends{};
    for (std::size_t lane = 0; lane < sources.size(); ++lane) ends[lane] = scale.end(sources[lane]);
    alignas(64) std::array<double, lanes> factors{};
    End known{};
    for (std::size_t i = 0; i < targets.size(); ++i, sums += lanes, scores += sources.size()) {
      // Neighbouring targets mostly have one degree, and so the same factors.
      if (const End end = scale.end(targets[i]); i == 0 || end != known) {
        for (std::size_t lane = 0; lane < lanes; ++lane) factors[lane] = scale.factor(end, ends[lane]);
        known = end;
      }
      // With fewer than 16 sources, the next target overwrites the unused lanes.
#pragma GCC unroll 8
      for (std::size_t part = 0; part < lanes / Width::doubles; ++part) {
        reinterpret_cast<Vector*>(scores)[part] = (reinterpret_cast<const Vector*>(sums)[part] + scale.offset) *
                                                  reinterpret_cast<const Vector*>(factors.data())[part];
      }
    }
  }

  Host host_;
  Family family_;
  Schedule schedule_;
  WalkGraph walked_;
};

}  // namespace kith::walk
