#include "holdouts.hpp"

#include <kith/sdk/past.hpp>

namespace stack {
namespace {

using kith::Graph;
using kith::Node;
using kith::Pair;

// With few examples, each model needs most of them. With many, more models would only cost time.
unsigned parts_for(std::size_t edges) { return edges < 20'000 ? 4 : 2; }

// The examples of one graph.
class Collector {
 public:
  Collector(const Scope& scope, const Attributes& attributes, unsigned parts, std::uint64_t seed)
      : scope_(scope), attributes_(attributes), parts_(parts), seed_(seed) {}

  // `left` is `whole` without `held`, and perhaps without more. A forecast passes over the links of new nodes.
  Examples collect(Threads threads, double memory_share, Graph whole, Graph left, const kith::Pairs& held,
                   std::uint64_t turn) const {
    const Description description(threads, left, scope_, attributes_, memory_share);
    kith::Random random(kith::derive_seed(seed_ + turn, "non-edges"));
    kith::Pairs pairs = description.non_edges().draw(whole, held.size(), random);
    pairs.insert(pairs.end(), held.begin(), held.end());
    if (scope_.forecasts) std::erase_if(pairs, [&](Pair pair) { return !both_exist(left, pair); });
    Examples examples = describe_examples(threads, description, left, pairs);
    examples.part_count = parts_;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [x, y] = kith::ordered(pairs[i]);
      if (whole.linked(x, y)) examples.labels[i] = 1, ++examples.edges;
      examples.parts.push_back(static_cast<std::uint8_t>(
          scope_.forecasts ? turn % parts_ : kith::Random(seed_ ^ (std::uint64_t{x} << 32U | y)).below(parts_)));
    }
    return examples;
  }

 private:
  // A node with no edge yet is not known to exist.
  static bool both_exist(Graph graph, Pair pair) {
    const auto exists = [&](Node x) {
      return graph.degree(x) > 0 || (graph.directed() && graph.degree((x + graph.first_side()) % graph.nodes()) > 0);
    };
    return exists(pair.source) && exists(pair.target);
  }

  const Scope& scope_;
  const Attributes& attributes_;
  unsigned parts_;
  std::uint64_t seed_;
};

Examples joined(std::vector<Examples> each) {
  if (each.empty()) return {};
  Examples all = std::move(each[0]);
  std::size_t values = all.values.size();
  for (const Examples& more : each) values += more.values.size();
  all.values.reserve(values);
  for (Examples& more : std::span(each).subspan(1)) {
    all.values.insert(all.values.end(), more.values.begin(), more.values.end());
    all.labels.insert(all.labels.end(), more.labels.begin(), more.labels.end());
    all.parts.insert(all.parts.end(), more.parts.begin(), more.parts.end());
    all.edges += more.edges;
    more = {};
  }
  return all;
}

Examples at_random(kith::Host host, Graph graph, const Collector& collector, Holdouts holdouts) {
  const kith::Edges edges = kith::edges_of(graph);
  kith::Random random(kith::derive_seed(host.seed(), "examples"));
  std::vector<std::size_t> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<std::size_t>> folds;
  for (std::size_t held = 0, fold = 0; held < holdouts.edges; fold = (fold + 1) % holdouts.folds) {
    if (fold == 0) random.shuffle(order);
    const std::size_t begin = edges.size() * fold / holdouts.folds;
    const std::size_t count = std::min(edges.size() * (fold + 1) / holdouts.folds - begin, holdouts.edges - held);
    if (count > 0) folds.emplace_back(&order[begin], &order[begin] + count);
    held += count;
  }
  // A few folds at a time, on a thread each, waste less than all threads on one small fold.
  constexpr std::size_t together = 4;
  const bool one_by_one = folds.size() < 3 || graph.edges() > 300'000;
  std::vector<Examples> each(folds.size());
  const std::size_t lines = one_by_one ? 1 : together;
  Threads{host, !one_by_one}.for_tasks(lines, [&](std::uint64_t line, unsigned /*thread*/) {
    for (std::size_t fold = line; fold < folds.size(); fold += lines) {
      std::vector<bool> is_held(edges.size());
      kith::Pairs held;
      for (const std::size_t edge : folds[fold]) is_held[edge] = true, held.push_back(edges[edge]);
      const kith::Subgraph left(graph, [&](std::size_t edge) { return !is_held[edge]; });
      each[fold] =
          collector.collect({host, one_by_one}, 1.0 / static_cast<double>(lines), graph, left.view(), held, fold);
    }
  });
  Examples examples = joined(std::move(each));
  examples.distinct_edges = std::min(examples.edges, edges.size());
  examples.known_edges = static_cast<double>(edges.size());
  examples.current = examples.size();
  examples.draws = examples.edges;
  return examples;
}

Examples from_the_past(kith::Host host, Graph graph, const Collector& collector, Holdouts holdouts) {
  kith::Random random(kith::derive_seed(host.seed(), "examples"));
  kith::Edges later = kith::edges_of(graph);
  std::vector<Examples> each;
  constexpr std::size_t current_periods = 3;  // earlier ones say less about the present
  std::size_t current = 0;
  std::size_t draws = 0;
  double known_edges = 0;
  kith::for_earlier_graphs(graph, [&](Graph earlier) {
    const kith::OwnedGraph whole(graph.nodes(), later);
    kith::Pairs held;
    std::ranges::copy_if(later, std::back_inserter(held),
                         [&](Pair edge) { return !earlier.linked(edge.source, edge.target); });
    random.shuffle(held);
    held.resize(std::min(held.size(), holdouts.edges / std::min(holdouts.most_periods, 4U)));
    each.push_back(collector.collect({host}, 1, whole.view().with_first_side(graph.first_side(), graph.directed()),
                                     earlier, held, each.size()));
    if (each.size() <= current_periods) {
      current += each.back().size();
      draws += held.size();
      known_edges += static_cast<double>(earlier.edges());
    }
    later = kith::edges_of(earlier);
    return each.size() < holdouts.most_periods && 4 * earlier.edges() > graph.edges();
  });
  const std::size_t periods = each.size();
  Examples examples = joined(std::move(each));
  examples.part_count = std::min(examples.part_count, static_cast<unsigned>(periods));
  examples.distinct_edges = examples.edges;
  examples.known_edges = known_edges / static_cast<double>(std::min(periods, current_periods));
  examples.current = current;
  examples.draws = draws;
  examples.forecast = true;
  return examples;
}

}  // namespace

Examples collect_examples(kith::Host host, Graph graph, const Scope& scope, const Attributes& attributes,
                          Holdouts holdouts) {
  const Collector collector(scope, attributes, parts_for(std::min<std::size_t>(holdouts.edges, graph.edges())),
                            host.seed());
  Examples examples = (scope.forecasts ? from_the_past : at_random)(host, graph, collector, holdouts);
  if (scope.forecasts && (examples.part_count < 2 || examples.edges < 20)) {
    throw kith::undefined(
        "stack finds too few links between known nodes in the past to learn from; use a plain index, such as 'l3 "
        "half_life=0.1'");
  }
  if (examples.size() == examples.edges)
    throw kith::undefined("stack finds no non-edges to learn from; use a plain index, such as ra");
  return examples;
}

}  // namespace stack
