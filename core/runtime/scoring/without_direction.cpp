#include "without_direction.hpp"

#include "row_scanner.hpp"

namespace kith {
namespace {

OwnedGraph graph_without_direction(const Nodes& nodes, Graph graph, const Resources& resources) {
  PairColumns columns;
  columns.weights.assign(graph.edge_weights().begin(), graph.edge_weights().end());
  columns.times.assign(graph.edge_times().begin(), graph.edge_times().end());
  auto numbered = std::make_shared<Nodes>(nodes.distinct());
  numbered->make_directed();
  const Network plain = without_direction({std::move(numbered), EdgeList(graph, std::move(columns))}, resources);
  return graph_of(nodes.distinct(), plain.edges, resources);
}

EdgeList answering_arcs(const Nodes& nodes, Graph graph, const Resources& resources) {
  Pairs arcs;
  for (Node x = 0; x < nodes.distinct(); ++x) {
    for (const Node sender : graph.neighbours(nodes.other_role(x))) {
      if (!graph.linked(x, nodes.other_role(sender))) arcs.push_back({x, nodes.other_role(sender)});
    }
  }
  return {std::move(arcs), resources};
}

}  // namespace

// Takes rows from whichever form the index has, and passes them on.
class WithoutDirection::Scratch : RowScanner {
 public:
  explicit Scratch(const WithoutDirection& adapter) : RowScanner(adapter.index_, adapter.no_edges_.view()) {}

  using RowScanner::scratch;
  void relay(const Rows& rows) {
    rows_ = &rows;
    scan(rows.sources(), false);
  }

  Pairs plain, non_edges;
  Buffer<Node> targets;
  Buffer<double> scores;

 private:
  void open(const kith_block& block) override { rows_->open(block); }
  void put(const kith_block& /*block*/, unsigned point, const double* delivered) override {
    rows_->put(point, delivered);
  }
  double floor() const override { return rows_->floor(); }

  const Rows* rows_ = nullptr;
};

WithoutDirection::WithoutDirection(const Plugin& plugin, const Nodes& nodes, Graph graph,
                                   std::span<const Values> points, const Resources& resources, std::uint64_t seed,
                                   const HostServices* caller)
    : nodes_(std::make_shared<const Nodes>(nodes.without_direction())),
      graph_(graph_without_direction(nodes, graph, resources)),
      index_(plugin, *nodes_, graph_.view().with_attributes(graph.attributes()), points, resources, seed, caller),
      roles_(nodes_->count(), index_.reach().spans(nodes_->count(), index_.points()),
             index_.reach().spans(nodes_->count(), index_.points())),
      no_edges_(nodes_->count(), {}),
      unscored_(answering_arcs(nodes, graph, resources)) {}

kith_reach WithoutDirection::reach() const {
  kith_reach said{};
  said.size = sizeof said;
  roles_.reach().write_to(said);
  return said;
}

void WithoutDirection::score_pairs(Scratch& scratch, std::span<const Pair> pairs, double* scores) const {
  const auto is_edge = [&](Pair pair) { return index_.graph().linked(pair.source, pair.target); };
  const auto score = [&](bool /*backward*/, std::span<const Pair> plain, PairScores results) {
    scratch.non_edges.clear();
    std::ranges::remove_copy_if(plain, std::back_inserter(scratch.non_edges), is_edge);
    const std::size_t count = scratch.non_edges.size();
    grow(scratch.scores, count * index_.points());
    if (count > 0) index_.score_pairs(scratch.scratch(), scratch.non_edges, scratch.scores.data());
    for (std::size_t i = 0, next = 0; i < plain.size(); ++i) {
      const bool is_scored = next < count && scratch.non_edges[next] == plain[i];
      for (unsigned point = 0; point < index_.points(); ++point)
        results(point, i) = is_scored ? scratch.scores[point * count + next] : no_score;
      next += is_scored ? 1 : 0;
    }
  };
  roles_.score_pairs(scratch.plain, pairs, {scores, pairs.size()}, score);
}

const kith_index& WithoutDirection::functions() {
  static constexpr auto self = [](const void* prepared) -> const WithoutDirection& {
    return *static_cast<const WithoutDirection*>(prepared);
  };
  static const kith_index table{
      .size = sizeof(kith_index),
      .prepare = nullptr,
      .release = [](void* prepared) { delete static_cast<WithoutDirection*>(prepared); },
      .new_scratch = [](const void* prepared, void** scratch,
                        kith_error* error) { return guarded(error, [&] { *scratch = new Scratch(self(prepared)); }); },
      .free_scratch = [](void* scratch) { delete static_cast<Scratch*>(scratch); },
      .score_pairs =
          [](const void* prepared, void* scratch, const Pair* pairs, std::uint64_t count, double* scores,
             kith_error* error) {
            return guarded(
                error, [&] { self(prepared).score_pairs(*static_cast<Scratch*>(scratch), {pairs, count}, scores); });
          },
      .score_rows =
          [](const void* prepared, void* scratch, const kith_rows* rows, const kith_row_sink* sink, kith_error* error) {
            Scratch& own = *static_cast<Scratch*>(scratch);
            const auto relay = [&](bool /*backward*/, const Rows& plain) { own.relay(plain); };
            return guarded(error, [&] { self(prepared).roles_.score_rows(own.targets, {*rows, *sink}, relay); });
          },
      .score_classes =
          [](const void* prepared, unsigned point, unsigned node_class, double* scores, kith_error* error) {
            const PreparedIndex& index = self(prepared).index_;
            return guarded(error,
                           [&] { index.score_classes(point, node_class, {scores, index.reach().class_count()}); });
          },
      .extension = nullptr,
      .plugin_data = nullptr};
  return table;
}

}  // namespace kith
