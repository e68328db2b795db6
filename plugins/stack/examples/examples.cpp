#include "examples.hpp"

#include <kith/sdk/tiles.hpp>

#include <optional>

namespace stack {
namespace {

using kith::Graph;
using kith::Node;
using kith::Pair;

// The end that is in more pairs becomes the source, since pairs with one source share their walks and solves.
void group_by_source(kith::Pairs& pairs, Graph graph) {
  std::vector<Node> counts(graph.nodes());
  for (const auto [x, y] : pairs) ++counts[x], ++counts[y];
  for (Pair& pair : pairs) {
    const auto claim = [&](Node x) { return Pair{counts[x], ~graph.degree(x)}; };
    if (graph.first_side() == 0 && claim(pair.source) < claim(pair.target)) std::swap(pair.source, pair.target);
  }
  std::sort(pairs.begin(), pairs.end());
}

}  // namespace

void Examples::for_tables(std::span<const std::uint32_t> listed,
                          const std::function<void(std::span<const std::uint32_t>, const Table&)>& take) const {
  Table table(names.size());
  for (std::size_t first = 0; first < listed.size(); first += Table::most_rows) {
    table.rows = std::min(Table::most_rows, listed.size() - first);
    for (std::size_t i = 0; i < table.rows; ++i) table.set_row(i, row(listed[first + i]));
    take(listed.subspan(first, table.rows), table);
  }
}

Examples describe_examples(Threads threads, const Description& description, Graph graph, kith::Pairs& pairs) {
  group_by_source(pairs, graph);
  const Features& features = description.features();
  Examples examples;
  examples.names = features.names();
  examples.indices = features.indices();
  examples.short_walks = {features.column(has_two_kinds(graph) ? "lrw t=3" : "lrw t=2"), features.column("lrw t=3")};
  examples.labels.resize(pairs.size());
  const std::size_t width = examples.names.size();
  examples.values.resize(pairs.size() * width);
  std::vector<std::size_t> starts{0};
  kith::for_source_batches(pairs, kith::lanes, [&](const kith::SourceBatch& batch) {
    const std::size_t end = batch.first_pair[batch.count];
    if (end - starts.back() >= 1024 || end == pairs.size()) starts.push_back(end);
  });
  std::vector<std::optional<Features::Scratch>> scratches(threads.count());
  threads.for_tasks(starts.size() - 1, [&](std::uint64_t task, unsigned thread) {
    std::optional<Features::Scratch>& scratch = scratches[thread];
    description.describe(std::span(pairs).subspan(starts[task], starts[task + 1] - starts[task]), {},
                         scratch ? *scratch : scratch.emplace(description.features()),
                         [&](std::size_t first, const Table& table) {
                           for (std::size_t row = 0; row < table.rows; ++row)
                             table.copy_row(row, &examples.values[(starts[task] + first + row) * width]);
                         });
  });
  return examples;
}

Examples sample_non_edges(kith::Host host, const Description& description, Graph graph) {
  const std::size_t draws = std::min<std::size_t>(3 * graph.edges(), 4000);
  kith::Random random(kith::derive_seed(host.seed(), "sample"));
  kith::Pairs pairs = description.non_edges().draw(graph, draws, random);
  Examples sample = describe_examples({host}, description, graph, pairs);
  sample.current = sample.size();
  sample.draws = draws;
  sample.known_edges = static_cast<double>(graph.edges());
  return sample;
}

}  // namespace stack
