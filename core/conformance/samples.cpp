#include "samples.hpp"

#include <kith/sdk/random.hpp>

namespace kith::conformance {
namespace {

Network ring_with_chords(Node nodes, Node isolated) {
  Pairs links;
  for (Node x = 0; x < nodes; ++x) {
    links.push_back({x, (x + 1) % nodes});
    if (x % 3 == 0) links.push_back({x, (x + 2 + x % 4) % nodes});
  }
  return network_from(nodes + isolated, links);
}

Network side_by_side(const Network& first, const Network& second) {
  const Node shift = first.nodes->count();
  Pairs links(first.edges.begin(), first.edges.end());
  for (const auto [x, y] : second.edges) links.push_back({x + shift, y + shift});
  return network_from(shift + second.nodes->count(), links);
}

Network two_sided() {
  Random random(2);
  Pairs links;
  for (int i = 0; i < 130; ++i) links.push_back({random.below(1 + random.below(20U)), random.below(30U)});
  return bipartite_network_from(20, 30, links);
}

Network with_data(const Network& plain, bool directed) {
  Random random(4);
  NamedPairs listed;
  listed.directed = directed;
  for (Node x = 0; x < plain.nodes->count(); ++x) listed.declared[0].push_back(x);
  for (const auto [x, y] : plain.edges) {
    const unsigned ways = directed ? 1 + random.below(3U) : 1;
    for (const unsigned way : {1, 2}) {
      if ((ways & way) == 0) continue;
      listed.pairs.push_back(way == 1 ? Pair{x, y} : Pair{y, x});
      listed.weights.push_back(0.25 * (1 + random.below(20U)));
      listed.times.push_back(random.below(50U));
    }
  }
  Network network = build_network(std::move(listed), {});
  constexpr Node words = 12;
  SparseRows attributes{1 + words};
  for (Node x = 0; x < plain.nodes->count(); ++x) {
    for (Node column = 0; column <= words && x % 9 != 8; ++column)
      attributes.add(column, column == 0 ? random.uniform() - 0.3 : random.below(4U) == 0 ? 1 : 0);
    attributes.end_row();
  }
  auto nodes = std::make_shared<Nodes>(*network.nodes);
  nodes->set_attributes(std::move(attributes));
  return {std::move(nodes), std::move(network.edges)};
}

}  // namespace

Sample::Sample(std::string what, Network whole)
    : name(std::move(what)), network(std::move(whole)), graph(graph_of(network.nodes->count(), network.edges, {})) {
  for (Node x = 0; x < network.nodes->count(); ++x) {
    for (Node y = x + 1; y < network.nodes->count(); ++y) {
      if (why_no_score(*network.nodes, graph.view(), {x, y}) == nullptr) non_edges.push_back({x, y});
    }
  }
}

Network clustered_network(Node nodes) {
  Random random(1);
  Pairs links{{0, 1}};
  for (Node x = 2; x < nodes; ++x) {
    const std::size_t before = links.size();
    const Pair closed = links[random.below(before)];
    links.push_back({x, closed.source});
    if (x % 5 == 0) continue;
    links.push_back({x, closed.target});
    links.push_back({x, random.below(x)});
  }
  return network_from(nodes, links);
}

Network renamed(const Network& network, std::span<const Node> new_numbers) {
  PairList rows{{.weights = network.edges.weights(), .times = network.edges.last_times()}};
  for (const auto [x, y] : network.edges) rows.pairs.push_back({new_numbers[x], new_numbers[y]});
  auto nodes = std::make_shared<Nodes>(*network.nodes);
  if (const SparseRows* const given = network.nodes->attributes()) {
    std::vector<Node> old_numbers(given->size());
    for (Node x = 0; x < given->size(); ++x) old_numbers[new_numbers[x]] = x;
    SparseRows attributes{given->width};
    for (const Node x : old_numbers) attributes.add_row(*given, x);
    nodes->set_attributes(std::move(attributes));
  }
  return {std::move(nodes), EdgeList(std::move(rows), {})};
}

Network rich_network(Node nodes, bool directed) { return with_data(clustered_network(nodes), directed); }

std::vector<Sample> ordinary_samples() {
  const Network star = network_from(4, Pairs{{0, 1}, {0, 2}, {0, 3}});
  return {
      {"a graph with hubs", clustered_network(70)},
      {"a graph in several parts", side_by_side(side_by_side(ring_with_chords(40, 2), clustered_network(25)), star)},
      {"a bipartite graph", two_sided()},
      {"a graph with weights, times and attributes",
       with_data(side_by_side(ring_with_chords(20, 2), clustered_network(35)), false)},
      {"a directed graph with weights, times and attributes",
       with_data(side_by_side(ring_with_chords(12, 1), clustered_network(30)), true)}};
}

std::vector<Sample> degenerate_samples() {
  return {{"a graph with no node", network_from(0, Pairs{})},
          {"one node", network_from(1, Pairs{})},
          {"a graph with no edge", network_from(5, Pairs{})},
          {"one edge and an isolated node", network_from(3, Pairs{{0, 1}})},
          {"a triangle", network_from(3, Pairs{{0, 1}, {0, 2}, {1, 2}})},
          {"a star", network_from(5, Pairs{{0, 1}, {0, 2}, {0, 3}, {0, 4}})},
          {"a directed star with data", with_data(network_from(4, Pairs{{0, 1}, {0, 2}}), true)},
          {"a directed graph with no arc", with_data(network_from(3, Pairs{}), true)},
          {"two separate edges", network_from(4, Pairs{{0, 1}, {2, 3}})},
          {"two parts and isolated nodes", side_by_side(ring_with_chords(6, 2), ring_with_chords(5, 1))}};
}

}  // namespace kith::conformance
