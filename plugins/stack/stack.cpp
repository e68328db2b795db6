// Stacking: holds edges out of the graph, describes them and some non-edges by other indices' scores on what is left,
// and learns to tell the two apart. See docs/stack.md.
#include <kith/plugin.hpp>
#include <kith/sdk/tiles.hpp>

#include <optional>

#include "features.hpp"
#include "model.hpp"
#include "non_edges.hpp"

namespace stack {

using kith::Node;
using kith::Pair;

class Stack {
 public:
  static constexpr kith::About about{
      .name = "stack",
      .summary = "learns from the other indices which pairs are missing edges",
      .formula = "log odds from boosted trees and a logistic regression, fitted to edges held out of the graph",
      .source = "stacked generalisation (Wolpert 1992), on XGBoost",
      .cost = "seconds to learn, then all pairs of nodes",
      .stochastic = true};
  static constexpr std::array parameters{
      kith::integer("folds", 20, "one part in this many of the edges is held out at a time").between(2, 50),
      kith::integer("edges", 20'000, "the most held-out edges to learn from").between(100, 10'000'000),
      kith::integer("trees", 150, "how many trees").between(1, 1000),
      kith::integer("depth", 4, "the depth of each tree").between(1, Forest::deepest)};

  struct Scratch {
    explicit Scratch(const Stack& index) : meter(index.graph_) {}
    LikenessMeter meter;
    kith::Pairs pairs;
    std::vector<Node> targets;
    std::vector<double> scores;
  };

  Stack(kith::Host host, kith::Graph graph, kith::Sweep sweep) : host_(host), graph_(graph) {
    if (graph.edges() < fewest_edges) {
      throw kith::undefined("stack needs " + std::to_string(fewest_edges) +
                            " edges or more to learn from; use a plain index, such as ra");
    }
    announce_cost(sweep);
    const Scope scope = affordable_scope(host, graph);
    learn(scope, sweep);
    features_.emplace(host, graph, scope);
  }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, kith::PairScores scores) const {
    for (std::size_t first = 0; first < pairs.size(); first += most_pairs) {
      // Other indices may round differently from a pair's two ends.
      scratch.pairs.resize(std::min(most_pairs, pairs.size() - first));
      std::ranges::transform(pairs.subspan(first, scratch.pairs.size()), scratch.pairs.begin(), kith::ordered);
      const Table table = describe(scratch);
      for (std::size_t point = 0; point < models_.size(); ++point) models_[point].score(table, &scores(point, first));
    }
  }

  // Walks and solves take 16 sources for the price of one, so the rows are described together.
  void score_rows(Scratch& scratch, const kith::Rows& rows) const {
    const Node end = rows.earlier_only() ? rows.sources().back() : graph_.nodes();
    for (Node first = 0; first < end; first += piece) {
      host_.stop_if_cancelled();
      std::array<std::size_t, kith::lanes + 1> starts{};
      scratch.pairs.clear();
      scratch.targets.clear();
      for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
        const Node x = rows.sources()[lane];
        for (Node y = first; y < std::min(first + piece, rows.earlier_only() ? x : end); ++y) {
          if (!may_link(graph_, {x, y})) continue;
          scratch.pairs.push_back({x, y});
          scratch.targets.push_back(y);
        }
        starts[lane + 1] = scratch.pairs.size();
      }
      if (!scratch.pairs.empty()) deliver(scratch, starts, rows);
    }
  }

  std::span<const kith_diagnostic> diagnostics(unsigned point) const { return models_[point].shares(); }

  const char* proposers() const {
    if (graph_.nodes() <= most_nodes_in_full) return nullptr;
    return graph_.first_side() == 0 ? "ra; l3" : "l3";
  }

 private:
  static constexpr std::uint64_t fewest_edges = 20;
  static constexpr Node most_nodes_in_full = 5000;
  static constexpr Node piece = 4096;  // targets at a time: the other indices walk and solve anew for each piece
  static constexpr std::size_t most_pairs = kith::lanes * piece;  // in one table

  void announce_cost(kith::Sweep sweep) const {
    double most_examples = 0;
    double all_examples = 0;
    for (const kith::Point& point : sweep) {
      const auto held_out = static_cast<double>(edges_to_hold_out(graph_, point.whole("edges")));
      most_examples = std::max(most_examples, (1 + non_edges_per_edge) * held_out);
      all_examples += (1 + non_edges_per_edge) * held_out;
    }
    constexpr double row = 110 * sizeof(float);  // there are fewer features than this
    constexpr double own_share = 1 - Features::memory_share;
    const double nodes = graph_.nodes();
    const double graphs = 40 * static_cast<double>(graph_.edges()) + 250 * nodes;
    const double describing = (row * most_examples + graphs) / own_share;
    const double fitting = 6 * row * most_examples;  // with the copies that XGBoost and the regression make
    host_.announce("the examples of stack",
                   {.bytes = std::max(describing, fitting),
                    .scratch_bytes = (row * kith::lanes * std::min<double>(piece, nodes) + 4 * nodes) / own_share,
                    .seconds = kith::costs::stack_example * all_examples,
                    .row_seconds = kith::costs::stack_row_pair * nodes * nodes / 2,
                    .pair_seconds = kith::costs::stack_pair});
  }

  // Consecutive points that differ only in their trees share their examples.
  void learn(Scope scope, kith::Sweep sweep) {
    Examples examples;
    std::pair<unsigned, unsigned> collected_for;
    for (const kith::Point& point : sweep) {
      const std::pair wanted(point.whole("folds"), point.whole("edges"));
      if (std::exchange(collected_for, wanted) != wanted) {
        examples = collect_examples(host_, graph_, scope, wanted.first, wanted.second);
      }
      models_.emplace_back(host_, examples, point.whole("trees"), point.whole("depth"));
    }
  }

  Table describe(Scratch& scratch) const {
    host_.stop_if_cancelled();
    return features_->describe(scratch.pairs, scratch.meter);
  }

  // The source in each lane has the scratch's pairs from starts[lane] to starts[lane + 1].
  void deliver(Scratch& scratch, std::span<const std::size_t> starts, const kith::Rows& rows) const {
    const Table table = describe(scratch);
    scratch.scores.resize(models_.size() * table.rows());
    const kith::PairScores scores(scratch.scores.data(), table.rows());
    for (std::size_t point = 0; point < models_.size(); ++point) models_[point].score(table, &scores(point, 0));
    for (unsigned lane = 0; lane < rows.sources().size(); ++lane) {
      if (starts[lane] == starts[lane + 1]) continue;
      rows.open_row(0, lane, {&scratch.targets[starts[lane]], starts[lane + 1] - starts[lane]});
      for (std::size_t point = 0; point < models_.size(); ++point) rows.put(point, &scores(point, starts[lane]));
    }
  }

  kith::Host host_;
  kith::Graph graph_;
  std::vector<Model> models_;
  std::optional<Features> features_;  // made after learning, which needs the memory
};

}  // namespace stack

KITH_EXPORT(stack::Stack)
