// Stacking: holds edges out of the graph, describes them and some non-edges by other indices' scores on what is left,
// and learns to tell the two apart. See docs/stack.md.
#include <kith/sdk/export.hpp>
#include <kith/sdk/tiles.hpp>

#include "learning/model.hpp"
#include "plan.hpp"

namespace stack {

using kith::Node;
using kith::Pair;

class Stack {
 public:
  static constexpr kith::About about{
      .name = "stack",
      .summary = "learns from the other indices which pairs are missing edges",
      .formula = "calibrated log odds from a small neural network, fitted to edges held out of the graph",
      .source = "stacked generalisation (Wolpert 1992)",
      .cost = "seconds to learn, then all pairs of nodes",
      .stochastic = true,
      .directed = true,
      .edge_data = true};
  static constexpr std::array parameters{
      kith::integer("folds", kith::unset, "one part in this many of the edges is held out at a time; unset, 10 to 20")
          .between(2, 50),
      kith::integer("edges", kith::unset, "the most held-out edges to learn from; unset, what fits the budget")
          .between(100, 10'000'000),
      kith::integer("trees", 0, "how many boosted trees to fit as well").between(0, 1000),
      kith::integer("depth", 4, "the depth of each tree").between(1, Forest::deepest),
      kith::real("missing", 0.1, "the share of all links that the odds take to be missing").between(0, 0.5).above(0),
      kith::real("budget", kith::unset,
                 "the work allowed, in seconds of one thread; unset, 5 to 100 by the network's size")
          .above(0)
          .own_sweep()};

  struct Scratch {
    explicit Scratch(const Stack& index) : features(index.whole_->features()), model(features.table.columns()) {}
    Features::Scratch features;
    Model::Scratch model;
    kith::Pairs pairs;
    std::vector<Node> targets;
    std::vector<double> scores;
  };

  Stack(kith::Host host, kith::Graph graph, kith::Sweep sweep)
      : graph_(with_enough_edges(graph)), plan_(host, graph, given<double>(sweep[0], "budget")), order_(graph.nodes()) {
    const bool with_trees = std::ranges::any_of(sweep, [](kith::Point point) { return point["trees"] > 0; });
#ifndef KITH_WITH_XGBOOST
    if (with_trees)
      throw kith::undefined("this Kith was built without XGBoost, and so has no trees; leave `trees` out");
#endif
    std::vector<Holdouts> holdouts;
    for (const kith::Point& point : sweep)
      holdouts.push_back(plan_.holdouts(given<unsigned>(point, "folds"), given<std::size_t>(point, "edges")));
    plan_.announce(host, holdouts, with_trees);
    attributes_ = std::make_unique<Attributes>(host, graph, plan_.scope());
    learn(host, sweep, holdouts);
    whole_ = std::make_unique<Description>(Threads{host}, graph, plan_.scope(), *attributes_);
    const Examples sample = sample_non_edges(host, *whole_, graph);
    for (Model& model : models_) model.adjust_to(sample);
    std::iota(order_.begin(), order_.end(), 0);
  }

  // With an order, listed pairs come by their sources, and so share their walks and solves.
  kith::Reach reach() const { return {.order = order_}; }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, kith::PairScores scores) const {
    for (std::size_t first = 0; first < pairs.size(); first += most_pairs)
      score(scratch, pairs.subspan(first, std::min(most_pairs, pairs.size() - first)), {}, scores.from(first));
  }

  // Walks and solves take 16 sources for the price of one, so the rows are described together.
  void score_rows(Scratch& scratch, const kith::Rows& rows) const {
    const Node end = rows.earlier_only() ? rows.sources().back() : graph_.nodes();
    for (Node first = 0; first < end; first += piece) {
      std::array<std::size_t, kith::lanes + 1> starts{};
      scratch.pairs.clear();
      scratch.targets.clear();
      for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
        const Node x = rows.sources()[lane];
        list_targets(x, first, std::min(first + piece, rows.earlier_only() ? x : end), scratch);
        starts.at(lane + 1) = scratch.pairs.size();
      }
      if (!scratch.pairs.empty()) deliver(scratch, starts, rows);
    }
  }

  std::span<const kith_diagnostic> diagnostics(unsigned point) const { return models_[point].shares(); }
  const char* summary(unsigned point) const { return summaries_[point].c_str(); }
  const char* proposers() const { return plan_.proposers().c_str(); }

  std::vector<kith_diagnostic> raising(Scratch& scratch, unsigned point, Pair pair) const {
    std::vector<kith_diagnostic> raised;
    whole_->describe({&pair, 1}, {}, scratch.features, [&](std::size_t /*first*/, const Table& table) {
      raised = models_[point].raising(table, scratch.model);
    });
    return raised;
  }

 private:
  static constexpr Node piece = 32'768;  // targets at a time: the other indices walk and solve anew for each piece
  static constexpr std::size_t most_pairs = kith::lanes * 4096;

  template <class Number>
  static std::optional<Number> given(kith::Point point, const char* name) {
    return point.has(name) ? std::optional(static_cast<Number>(point[name])) : std::nullopt;
  }

  static kith::Graph with_enough_edges(kith::Graph graph) {
    if (graph.edges() >= 20) return graph;
    throw kith::undefined("stack needs 20 edges or more to learn from; use a plain index, such as ra");
  }

  // Consecutive points that hold out the same edges share their examples.
  void learn(kith::Host host, kith::Sweep sweep, std::span<const Holdouts> holdouts) {
    Examples examples;
    for (std::size_t point = 0; point < sweep.size(); ++point) {
      const Holdouts own = holdouts[point];
      if (point == 0 || own.folds != holdouts[point - 1].folds || own.edges != holdouts[point - 1].edges)
        examples = collect_examples(host, graph_, plan_.scope(), *attributes_, own);
      const kith::Point values = sweep[point];
      const std::string single =
          models_
              .emplace_back(host, examples,
                            Model::Settings{values.whole("trees"), values.whole("depth"), values["missing"]})
              .single_index();
      summaries_.push_back("learnt from " + std::to_string(examples.distinct_edges) +
                           (plan_.scope().forecasts ? " of the newest edges" : " edges, held out at random") +
                           (single.empty() ? "" : ", and leans on '" + single + "'") + "; it uses " + plan_.summary());
    }
  }

  // The non-edges from x to the nodes in [first, last).
  void list_targets(Node x, Node first, Node last, Scratch& scratch) const {
    const Node side = graph_.first_side();
    if (side != 0) x < side ? first = std::max(first, side) : last = std::min(last, side);
    const Node itself = graph_.directed() ? (x + side) % graph_.nodes() : x;
    std::span<const Node> linked = graph_.neighbours(x);
    linked = linked.subspan(kith::Graph::count_below(linked, first));
    for (Node y = first; y < last; ++y) {
      if (!linked.empty() && linked[0] == y) {
        linked = linked.subspan(1);
      } else if (y != itself) {
        scratch.pairs.push_back({x, y});
        scratch.targets.push_back(y);
      }
    }
  }

  void score(Scratch& scratch, std::span<const Pair> pairs, std::span<const Node> whole_rows,
             kith::PairScores scores) const {
    whole_->describe(pairs, whole_rows, scratch.features, [&](std::size_t first, const Table& table) {
      for (std::size_t point = 0; point < models_.size(); ++point)
        models_[point].score(table, scratch.model, &scores(point, first));
    });
  }

  // The source in each lane has the scratch's pairs from starts[lane] to starts[lane + 1].
  void deliver(Scratch& scratch, std::span<const std::size_t> starts, const kith::Rows& rows) const {
    scratch.scores.resize(models_.size() * scratch.pairs.size());
    const kith::PairScores scores(scratch.scores.data(), scratch.pairs.size());
    score(scratch, scratch.pairs, graph_.nodes() <= 4 * piece ? rows.sources() : std::span<const Node>(), scores);
    for (unsigned lane = 0; lane < rows.sources().size(); ++lane) {
      if (starts[lane] == starts[lane + 1]) continue;
      rows.open_row(0, lane, {&scratch.targets[starts[lane]], starts[lane + 1] - starts[lane]});
      for (std::size_t point = 0; point < models_.size(); ++point) rows.put(point, &scores(point, starts[lane]));
    }
  }

  kith::Graph graph_;  // its past is gone after the constructor
  Plan plan_;
  std::vector<Node> order_;
  std::unique_ptr<const Attributes> attributes_;
  std::vector<Model> models_;
  std::vector<std::string> summaries_;
  std::unique_ptr<const Description> whole_;  // made after learning, which needs the memory
};

}  // namespace stack

KITH_EXPORT(stack::Stack)
