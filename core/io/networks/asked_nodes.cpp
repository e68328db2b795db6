#include <kith/io/asked_nodes.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <numeric>

namespace kith {
namespace {

// The side that has the listed nodes, in a bipartite network. The names that are on one side only must settle it.
unsigned side_of(const NodeList& list, const Nodes& nodes) {
  std::array<std::vector<std::string>, 2> on_side;
  std::vector<std::string> on_both;
  NodeFinder finder(nodes);
  for (const auto& [name, side] : list.nodes) {
    const bool first = side != 1U && finder.find(name, 0);
    const bool second = side != 0U && finder.find(name, 1);
    if (first || second) (first && second ? on_both : on_side.at(second ? 1 : 0)).push_back(name);
  }
  if (!on_side[0].empty() && !on_side[1].empty()) {
    throw invalid(
        fmt::format("{}: {} and {} are on opposite sides, and a new node can link to one side only; drop "
                    "the names of the other",
                    list.source, quote(on_side[0][0]), quote(on_side[1][0])));
  }
  const unsigned side = on_side[0].empty() ? 1 : 0;
  if (!on_both.empty() && on_both.size() >= on_side.at(side).size()) {
    throw invalid(
        fmt::format("{}: both sides of the network have {}; give the file the header `node,side`, and 1 or "
                    "2 after each name",
                    list.source, quote_all(on_both, 3)));
  }
  return side;
}

}  // namespace

std::vector<Node> find_nodes(const NodeList& list, const Nodes& nodes, const Listeners& listeners,
                             unsigned usual_side) {
  std::vector<Node> found;
  std::vector<bool> seen(nodes.count());
  std::vector<std::string> unknown;
  NodeFinder finder(nodes);
  for (const auto& [name, side] : list.nodes) {
    std::optional<Node> node = finder.find(name, side.value_or(usual_side));
    if (!node && !side) node = finder.find(name, 1 - usual_side);
    if (!node) unknown.push_back(name);
    if (!node || seen[*node]) continue;
    seen[*node] = true;
    found.push_back(*node);
  }
  if (found.empty()) {
    throw invalid(fmt::format("{} names no node of the network{}; put one name on each line, spelt as in the network",
                              list.source, unknown.empty() ? "" : " (it has " + quote_all(unknown, 20) + ")"));
  }
  if (!unknown.empty()) {
    listeners.warning(fmt::format("{}: {} not in the network: {}", list.source,
                                  counted(unknown.size(), "name is", "names are"), quote_all(unknown, 100)));
  }
  return found;
}

// Where the two sides share names, a row for a node of the second would read as one for the first.
std::vector<Node> every_node(const Nodes& nodes, const Listeners& listeners) {
  Node count = nodes.distinct();
  if (!nodes.directed() && nodes.names_on_both_sides() > 0) {
    count = nodes.first_side();
    listeners.note("the two sides share names, so only the first side is listed; --nodes can ask about the second");
  }
  std::vector<Node> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Node add_new_node(Network& network, NodeList neighbours, const Listeners& listeners, const Resources& resources) {
  const Nodes& nodes = *network.nodes;
  if (nodes.directed()) {
    for (ListedNode& listed : neighbours.nodes) listed.side = 1;
  }
  const unsigned side = nodes.bipartite() ? side_of(neighbours, nodes) : 1;
  const std::vector<Node> found = find_nodes(neighbours, nodes, listeners, side);
  std::string name = "new node";
  while (nodes.find(name, 0) || nodes.find(name, 1)) name += '+';
  listeners.note(fmt::format("{}: {} has {}", neighbours.source, quote(name), counted(found.size(), "link")));
  network = with_new_node(network, name, found, resources);
  return network.nodes->at(name, 1 - side);
}

}  // namespace kith
