// S = A·diag(w)·A, a few sparse rows at a time, so that all pairs together cost the number of two-step paths. Those
// through the greatest hubs are not walked (hubs.hpp).
#pragma once

#include <kith/detail/directed/arcs.hpp>
#include <kith/detail/hubs.hpp>
#include <kith/detail/overlap.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/sdk/index.hpp>

#include <memory>

namespace kith::detail {

inline constexpr Parameter via_parameter =
    choice("via", "any|path|out|in",
           "on a directed network, the common neighbours z that count: any, as when unset; x→z→y; those that both "
           "point to; or those that point to both")
        .optional()
        .own_sweep();

// The lists that lead from a source to a target in two steps.
struct TwoSteps {
  Graph whole, of_source, onward, of_target;
  // Paths along the arcs have two ends that differ: 0 is the sender's, and 1 the receiver's.
  unsigned source_end = 0, target_end = 0;

  bool is_symmetric() const { return source_end == target_end; }

  // Both directions find the same ones, with the same classes.
  Hubs hubs(bool by_strength) const {
    const auto if_wanted = [by_strength](Graph lists) { return by_strength ? std::optional(lists) : std::nullopt; };
    const Hubs::End sources{of_target, if_wanted(of_source)}, targets{onward, if_wanted(of_target)};
    if (is_symmetric()) return Hubs(targets);
    return source_end == 0 ? Hubs(sources, targets) : Hubs(targets, sources);
  }

  static std::string_view via(Sweep sweep) {
    const bool is_set = !sweep.empty() && sweep[0].declares(via_parameter) && sweep[0].has("via");
    return is_set ? sweep[0].choice("via") : "any";
  }
  static TwoSteps of(Graph graph, Sweep sweep) {
    if (via(sweep) != "any") throw graph.lacks("direction", "give the option `directed`, or leave `via` unset");
    return {graph, graph, graph, graph};
  }
  static TwoSteps of(const Arcs& arcs, bool backward, Sweep sweep) {
    const Graph either = arcs.either(), ahead = backward ? arcs.in() : arcs.out(),
                behind = backward ? arcs.out() : arcs.in();
    if (via(sweep) == "path") return {either, ahead, ahead, behind, backward ? 1U : 0U, backward ? 0U : 1U};
    if (via(sweep) == "out") return {either, arcs.out(), arcs.in(), arcs.out()};
    if (via(sweep) == "in") return {either, arcs.in(), arcs.out(), arcs.in()};
    return {either, either, either, either};
  }
};

// What the formulas of a sweep supply.
struct NeighbourFormulas {
  NeighbourFormulas(bool weighs, bool scales) : has_through(weighs), has_scale(scales) {}
  virtual ~NeighbourFormulas() = default;

  virtual void weigh_nodes(unsigned point, Host host, Graph graph, double* weights) const = 0;
  virtual double scaled(unsigned point, double sum, double kx, double ky) const = 0;
  // `degrees` are those of `targets`, and are denser in the cache than its offsets.
  virtual void scale_row(unsigned point, double kx, Entries row, Graph targets, const std::int32_t* degrees,
                         Simd simd) const = 0;

  bool has_through, has_scale;
};

class NeighbourSum {
 public:
  using Make = std::unique_ptr<const NeighbourFormulas> (*)(Host, Graph, Sweep);

  struct Scratch {
    explicit Scratch(const NeighbourSum& index) : product(index.lists_.onward, index.simd_), rows(index.simd_) {}
    SparseProduct product;
    RowList rows;
    std::array<EntryList, lanes> first_steps;  // of a source, without the hubs
  };

  NeighbourSum(Host host, Graph graph, Sweep sweep, Make make)
      : NeighbourSum(host, TwoSteps::of(graph, sweep), sweep, make) {}
  NeighbourSum(Host host, const Arcs& arcs, bool backward, Sweep sweep, Make make)
      : NeighbourSum(host, TwoSteps::of(arcs, backward, sweep), sweep, make) {}

  NeighbourSum(Host host, const TwoSteps& lists, Sweep sweep, Make make) : lists_(lists), simd_(host.vector_bits()) {
    const Graph graph = lists.whole;
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(sweep.size()), "the neighbours' weights");
    host.require_scratch(SparseProduct::bytes(graph.nodes()), "a row of scores");
    formulas_ = make(host, graph, sweep);
    if (formulas_->has_scale) {
      degrees_.resize(graph.nodes());
      for (Node x = 0; x < graph.nodes(); ++x) degrees_[x] = static_cast<std::int32_t>(lists.of_target.degree(x));
    }
    if (graph.weighted() && !formulas_->has_scale) find_heaviest(host);
    hubs_ = lists.hubs(formulas_->has_scale);
    host.require_memory(8.0 * hubs_.class_count() * hubs_.class_count() * static_cast<double>(sweep.size()),
                        "the sums over hubs");
    for (unsigned point = 0; point < sweep.size(); ++point) {
      groups_.push_back(point);
      if (formulas_->has_through)
        formulas_->weigh_nodes(point, host, graph, weights_.emplace_back(graph.nodes()).data());
      if (hubs_.any()) sum_over_hubs(point);
    }
  }

  Reach reach() const {
    return {.distance = 2,
            .class_count = hubs_.class_count(),
            .node_class = hubs_.classes(lists_.source_end),
            .point_group = groups_};
  }

  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
    for (unsigned other = 0; other < hubs_.class_count(); ++other)
      scores[other] =
          scaled(point, over_hubs(point, node_class)[other], hubs_.strength(node_class), hubs_.strength(other));
  }

  void score_pairs(Scratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    const Graph& graph = lists_.of_source;
    const bool is_plain = lists_.is_symmetric() && !graph.weighted();
    for (const unsigned point : groups_) {
      const Through through = through_at(point);
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        graph.prefetch_ahead(pairs, i);
        const auto [x, y] = pairs[i];
        double sum = is_plain ? overlap(graph, x, y, simd_, through) : overlap(graph, x, lists_.of_target, y, through);
        if (hubs_.any()) sum += over_hubs(point, class_of_source(x))[hubs_.class_of(y, lists_.target_end)];
        scores(point, i) = scaled(point, sum, graph.strength(x), lists_.of_target.strength(y));
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const double least = formulas_->has_scale ? -HUGE_VAL : rows.floor();
    for (const unsigned point : groups_) {
      std::array<Terms, lanes> terms;
      for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
        const Node x = rows.sources()[lane];
        if (least > 0 && greatest_sum(point, x) < least) continue;
        terms[lane] = first_steps(x, scratch.first_steps[lane]);
        if (rows.earlier_only()) terms[lane].limit = x;
      }
      scratch.product.start({terms.data(), rows.sources().size()},
                            {.through = formulas_->has_through ? weights_[point].data() : nullptr,
                             .least = hubs_.any() ? -HUGE_VAL : least});
      unsigned lane = 0;
      for (scratch.rows.clear(); scratch.product.next(scratch.rows); scratch.rows.clear()) {
        for (std::size_t i = 0; i < scratch.rows.size(); ++i) deliver(point, lane++, scratch.rows[i], rows);
      }
    }
  }

 private:
  struct Through {
    const double* weights;  // null for all ones
    double operator()(Node z) const { return weights == nullptr ? 1 : weights[z]; }
  };

  // The hubs then weigh 0, so that a pair sums the same terms in the same order as its row does.
  void sum_over_hubs(unsigned point) {
    if (!formulas_->has_through) weights_.emplace_back(lists_.whole.nodes(), 1);
    const std::size_t classes = hubs_.class_count();
    Buffer<double>& sums = over_hubs_.emplace_back(classes * classes, 0);
    for (std::size_t hub = 0; hub < hubs_.nodes().size(); ++hub) {
      const double through = std::exchange(weights_[point][hubs_.nodes()[hub]], 0);
      for (const Hubs::Link a : hubs_.links_of(hub)) {
        for (const Hubs::Link b : hubs_.links_of(hub))
          sums[a.node_class * classes + b.node_class] += through * (a.weight * b.weight);
      }
    }
    Buffer<double>& most = most_over_hubs_.emplace_back(classes);
    for (unsigned of = 0; of < classes; ++of) most[of] = std::ranges::max(std::span(over_hubs(point, of), classes));
  }
  const double* over_hubs(unsigned point, std::size_t node_class) const {
    return &over_hubs_[point][node_class * hubs_.class_count()];
  }

  unsigned class_of_source(Node x) const { return hubs_.class_of(x, lists_.source_end); }

  Terms first_steps(Node x, EntryList& kept) const {
    const Graph& graph = lists_.of_source;
    const std::span<const Node> around = graph.neighbours(x);
    if (class_of_source(x) == 0) return {around, graph.weights(x).data(), graph.nodes()};
    kept.resize(around.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < around.size(); count += hubs_.contains(around[i++]) ? 0 : 1) {
      kept.nodes()[count] = around[i];
      kept.values()[count] = graph.weight(x, i);
    }
    return {{kept.nodes(), count}, kept.values(), graph.nodes()};
  }

  void deliver(unsigned point, unsigned lane, Entries row, const Rows& rows) const {
    if (row.size() == 0) return;
    const Node x = rows.sources()[lane];
    if (class_of_source(x) != 0) {
      const double* const sums = over_hubs(point, class_of_source(x));
      const std::uint32_t* const classes = hubs_.classes(lists_.target_end).data();
      for (std::size_t i = 0; i < row.size(); ++i) row.values[i] += sums[classes[row.nodes[i]]];
    }
    if (formulas_->has_scale)
      formulas_->scale_row(point, lists_.of_source.strength(x), row, lists_.of_target, degrees_.data(), simd_);
    rows.open_row(point, lane, row.nodes);
    rows.put(point, row.values.data());
  }

  // Rounding keeps the order of sums, so this is a bound to the last bit.
  double greatest_sum(unsigned point, Node x) const {
    const std::span<const Node> around = lists_.of_source.neighbours(x);
    const Through through = through_at(point);
    double sum = 0;
    if (heaviest_.empty()) {
      for (const Node z : around) sum += std::max(through(z), 0.0);
    } else {
      for (std::size_t i = 0; i < around.size(); ++i)
        sum += std::abs(lists_.of_source.weight(x, i) * through(around[i])) * heaviest_[around[i]];
    }
    return hubs_.any() ? sum + most_over_hubs_[point][class_of_source(x)] : sum;
  }

  void find_heaviest(Host host) {
    heaviest_.resize(lists_.onward.nodes());
    host.for_nodes(lists_.onward.nodes(), [&](Node z) {
      heaviest_[z] = 0;
      for (const double onward : lists_.onward.weights(z)) heaviest_[z] = std::max(heaviest_[z], std::abs(onward));
    });
  }

  Through through_at(unsigned point) const { return {weights_.empty() ? nullptr : weights_[point].data()}; }

  double scaled(unsigned point, double sum, double kx, double ky) const {
    return formulas_->has_scale ? formulas_->scaled(point, sum, kx, ky) : sum;
  }

  TwoSteps lists_;
  Simd simd_;
  Buffer<std::int32_t> degrees_;
  std::unique_ptr<const NeighbourFormulas> formulas_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  std::vector<Buffer<double>> weights_;
  Buffer<double> heaviest_;  // of the edges that lead on from each node
  Hubs hubs_;
  std::vector<Buffer<double>> over_hubs_, most_over_hubs_;  // for each point: by pair of classes, and by class
};

}  // namespace kith::detail
