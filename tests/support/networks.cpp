#include "networks.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>

namespace kith::test {

Catalogue& catalogue() {
  static Catalogue shared = [] {
    Catalogue made({KITH_FIXTURES});
    made.load("faulty");
    return made;
  }();
  return shared;
}

Network network_from(std::string_view text, bool bipartite) {
  NamedPairs listed;
  listed.bipartite = bipartite;
  for (const std::string_view item : words(text)) {
    const std::vector<std::string_view> ends = words(item, "-");
    ends.size() == 1 ? listed.declare(ends[0]) : listed.add(ends[0], ends[1]);
  }
  return build_network(std::move(listed), {});
}

std::string edges_text(const Nodes& nodes, std::span<const Pair> edges) {
  std::vector<std::string> items;
  for (const auto [x, y] : edges) items.push_back(nodes.name(x) + "-" + nodes.name(y));
  return joined(items, " ");
}

std::string edges_text(const Network& network) {
  std::string text = edges_text(*network.nodes, network.edges);
  const OwnedGraph graph(network.nodes->count(), network.edges);
  for (Node x = 0; x < network.nodes->count(); ++x) {
    if (graph.view().degree(x) == 0) text += " " + network.nodes->name(x);
  }
  return text;
}

Split split_from(std::string_view train, std::string_view test) {
  const Network whole = network_from(std::string(train) + " " + std::string(test));
  const Network held = network_from(test);
  Pairs pairs;
  for (const auto [x, y] : held.edges)
    pairs.push_back({whole.nodes->at(held.nodes->name(x)), whole.nodes->at(held.nodes->name(y))});
  const EdgeList test_edges(pairs, {});
  const EdgeList rest = whole.edges.select([&](std::size_t edge) { return !test_edges.contains(whole.edges[edge]); });
  return {whole.nodes, OwnedGraph(whole.nodes->count(), rest), test_edges};
}

Network random_network(std::uint64_t seed, Node most_nodes, bool bipartite) {
  Random random(seed);
  const Node nodes = most_nodes / 3 + random.below(most_nodes - most_nodes / 3);
  std::vector<Node> names(nodes);
  for (Node x = 0; x < nodes; ++x) names[x] = x;
  random.shuffle(names);
  NamedPairs listed;
  listed.bipartite = bipartite;
  for (const Node name : names) listed.declare(std::to_string(name));
  const auto link = [&](Node x, Node y) { listed.pairs.push_back({names[x], names[y]}); };
  for (Node first = 0; first + 2 < nodes;) {
    const Node size = std::min(nodes - first, 3 + random.below(nodes / 2));
    const unsigned shape = first == 0 ? random.below(4U) : random.below(5U);
    for (Node i = 1; i < size && shape < 4; ++i) {
      const Node x = first + i;
      link(x, shape == 0 ? first + random.below(1 + i / 8) : shape == 1 ? x - 1 : first + random.below(i));
      if (shape == 1 && i > 1 && random.below(4U) > 0) link(x, x - 2);
      for (unsigned extra = shape == 3 ? random.below(8U) : random.below(5U) / 4; extra > 0; --extra)
        link(x, first + random.below(size));
    }
    if (random.below(2U) == 0) link(first, random.below(nodes));
    first += shape == 4 ? 2 : size;
  }
  return build_network(std::move(listed), {});
}

Network network_with_hubs(bool directed) {
  constexpr Node count = 200;
  Random random(1);
  auto nodes = std::make_shared<Nodes>(count);
  if (directed) nodes->make_directed();
  PairList rows;
  const auto link = [&](Node x, Node y) {
    if (x == y) return;
    rows.pairs.push_back({x, nodes->other_role(y)});
    rows.weights.push_back(y == 0 && x % 2 == 0 ? 2 : 1);
  };
  for (Node x = 0; x < count; ++x) {
    if (x % 2 == 0) link(x, random.below(count));
    for (const Node hub : {0, 70, 199}) {
      if (x == 0 || x == 70 || random.below(10U) < 8) link(x, hub);
      if (directed && (x + hub) % 5 < 3) link(hub, x);
    }
  }
  return {std::move(nodes), EdgeList(std::move(rows), {})};
}

Network with_random_data(const Network& plain, std::uint64_t seed, bool directed) {
  Random random(seed);
  auto nodes = std::make_shared<Nodes>(*plain.nodes);
  if (directed) nodes->make_directed();
  PairList rows;
  for (const auto [x, y] : plain.edges) {
    const unsigned ways = directed ? 1 + random.below(3U) : 1;
    if ((ways & 1U) != 0) rows.pairs.push_back({x, nodes->other_role(y)});
    if ((ways & 2U) != 0) rows.pairs.push_back({y, nodes->other_role(x)});
  }
  for (std::size_t row = 0; row < rows.pairs.size(); ++row) {
    rows.weights.push_back(0.25 * (1 + random.below(12U)));
    rows.times.push_back(random.below(40U));
  }
  // From dense to very sparse, so that each way of multiplying them is taken.
  SparseRows attributes{std::array<Node, 3>{5, 60, 400}.at(seed % 3)};
  const double share = std::array{0.9, 0.3, 0.004}.at(seed % 3);
  for (Node x = 0; x < nodes->distinct(); ++x) {
    for (Node column = 0; column < attributes.width && x % 11 != 10; ++column)
      attributes.add(column, random.uniform() < share ? random.below(8U) - 2.0 : 0);
    attributes.end_row();
  }
  nodes->set_attributes(std::move(attributes));
  return {std::move(nodes), EdgeList(std::move(rows), {})};
}

double score_of(std::string_view spec, const Network& network, std::string_view x, std::string_view y) {
  const Spec parsed = parse_spec(catalogue(), Kind::index, spec);
  const OwnedGraph graph(network.nodes->count(), network.edges);
  const Pair pair{network.nodes->find(x).value(), network.nodes->find(y).value()};
  return score(PreparedIndex(*parsed.plugin, *network.nodes, graph.view(), {&parsed.values, 1}, {}, 1), {&pair, 1},
               {})[0];
}

ExactRanking ranking_of(std::string_view spec, const Split& split, const Resources& resources) {
  const Spec parsed = parse_spec(catalogue(), Kind::index, spec);
  return rank(PreparedIndex(*parsed.plugin, *split.nodes, split.train.view(), {&parsed.values, 1}, resources, 1), split,
              resources)[0];
}

double measure(std::string_view metric, const ExactRanking& ranking) {
  return Metric(catalogue(), metric).measure(ranking);
}

Pairs non_edges(const Nodes& nodes, Graph graph, const EdgeList& excluded) {
  Pairs pairs;
  for (Node x = 0; x < nodes.count(); ++x) {
    for (Node y = x + 1; y < nodes.count(); ++y) {
      const Pair pair{x, y};
      if (nodes.may_link(pair) && !graph.linked(x, y) && !excluded.contains(pair)) pairs.push_back(pair);
    }
  }
  return pairs;
}

std::vector<unsigned> vector_widths() {
  std::vector<unsigned> widths;
  for (unsigned bits = 128; bits <= available_vector_bits(); bits *= 2) widths.push_back(bits);
  return widths;
}

}  // namespace kith::test
