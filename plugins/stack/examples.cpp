#include "examples.hpp"

#include <cmath>
#include <optional>

#include "features.hpp"
#include "non_edges.hpp"

namespace stack {
namespace {

using kith::Graph;

void add_fold(kith::Host host, Graph whole, Scope scope, kith::Edges held, kith::Random& random, Examples& examples) {
  std::sort(held.begin(), held.end());
  const kith::OwnedGraph owned = [&] {
    const kith::Edges all = kith::edges_of(whole);
    kith::Edges kept;
    std::set_difference(all.begin(), all.end(), held.begin(), held.end(), std::back_inserter(kept));
    return kith::OwnedGraph(whole.nodes(), kept);
  }();
  const Graph left = owned.view().with_first_side(whole.first_side());

  kith::Pairs pairs = draw_non_edges(left, whole, held.size(), random);
  pairs.insert(pairs.end(), held.begin(), held.end());
  std::sort(pairs.begin(), pairs.end());  // pairs with one source share their walks and solves
  for (const auto [x, y] : pairs) examples.labels.push_back(whole.linked(x, y) ? 1 : 0);

  constexpr std::size_t piece = 1024;
  const Features features(host, left, scope);
  const std::size_t pieces = (pairs.size() + piece - 1) / piece;
  const std::size_t first = examples.tables.size();
  examples.tables.resize(first + pieces);
  std::vector<std::optional<LikenessMeter>> meters(host.threads());
  host.parallel_for(pieces, [&](std::uint64_t task, unsigned thread) {
    host.stop_if_cancelled();
    if (!meters[thread]) meters[thread].emplace(left);
    const std::span<const kith::Pair> some(&pairs[task * piece], std::min(piece, pairs.size() - task * piece));
    examples.tables[first + task] = features.describe(some, *meters[thread]);
  });
}

}  // namespace

kith::Buffer<float> Examples::by_rows() const {
  kith::Buffer<float> values;
  values.reserve(labels.size() * names().size());
  for (const Table& table : tables) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      for (std::size_t feature = 0; feature < names().size(); ++feature) values.push_back(table.column(feature)[row]);
    }
  }
  return values;
}

std::size_t edges_to_hold_out(Graph graph, std::size_t wanted) {
  return std::min<std::size_t>(wanted, 3 * graph.edges());
}

Examples collect_examples(kith::Host host, Graph graph, Scope scope, unsigned folds, std::size_t wanted) {
  kith::Random random(kith::derive_seed(host.seed(), "examples"));
  kith::Pairs edges = kith::edges_of(graph);
  wanted = edges_to_hold_out(graph, wanted);
  Examples examples;
  for (std::size_t held = 0, fold = 0; held < wanted; fold = (fold + 1) % folds) {
    if (fold == 0) random.shuffle(edges);
    const std::size_t begin = edges.size() * fold / folds;
    const std::size_t count = std::min(edges.size() * (fold + 1) / folds - begin, wanted - held);
    if (count == 0) continue;
    add_fold(host, graph, scope, {&edges[begin], &edges[begin] + count}, random, examples);
    held += count;
  }
  const std::size_t non_edges = examples.labels.size() - wanted;
  if (non_edges == 0) throw kith::undefined("stack finds no non-edges to learn from; use a plain index, such as ra");
  examples.distinct_edges = std::min(wanted, edges.size());
  examples.edges_per_fold = static_cast<double>(edges.size()) / folds;
  examples.log_odds = std::log(static_cast<double>(wanted) / static_cast<double>(non_edges));
  return examples;
}

}  // namespace stack
