#include "asked_nodes.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <numeric>

namespace kith::cli {
namespace {

std::vector<ListedNode> read_list(const Context& context, const std::string& path) {
  return read_node_list(path, context.resources, context.arguments.reading.encoding);
}

// A name with no side is looked for on `usual_side` first.
std::vector<Node> find_all(const Context& context, const std::string& path, std::span<const ListedNode> list,
                           const Nodes& nodes, unsigned usual_side) {
  std::vector<Node> found;
  std::vector<bool> seen(nodes.count());
  std::vector<std::string> unknown;
  NodeFinder finder(nodes);
  for (const auto& [name, side] : list) {
    std::optional<Node> node = finder.find(name, side.value_or(usual_side));
    if (!node && !side) node = finder.find(name, 1 - usual_side);
    if (!node) unknown.push_back(name);
    if (!node || seen[*node]) continue;
    seen[*node] = true;
    found.push_back(*node);
  }
  const std::string file = shown_path(path);
  if (found.empty()) {
    throw invalid(fmt::format("{} names no node of the network{}; put one name on each line, spelt as in the network",
                              file, unknown.empty() ? "" : " (it has " + quote_all(unknown, 20) + ")"));
  }
  if (!unknown.empty()) {
    context.console.warn(fmt::format("{}: {} not in the network: {}", file,
                                     counted(unknown.size(), "name is", "names are"), quote_all(unknown, 100)));
  }
  return found;
}

// Where the two sides share names, a row for a node of the second would read as one for the first.
std::vector<Node> every_node(const Context& context, const Nodes& nodes) {
  Node count = nodes.distinct();
  if (!nodes.directed() && nodes.names_on_both_sides() > 0) {
    count = nodes.first_side();
    context.console.note(
        "the two sides share names, so only the first side is listed; --nodes can ask about the second");
  }
  std::vector<Node> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// The side that has the listed nodes, in a bipartite network. The names that are on one side only must settle it.
unsigned side_of(const std::string& path, std::span<const ListedNode> list, const Nodes& nodes) {
  std::array<std::vector<std::string>, 2> on_side;
  std::vector<std::string> on_both;
  NodeFinder finder(nodes);
  for (const auto& [name, side] : list) {
    const bool first = side != 1U && finder.find(name, 0);
    const bool second = side != 0U && finder.find(name, 1);
    if (first || second) (first && second ? on_both : on_side.at(second ? 1 : 0)).push_back(name);
  }
  if (!on_side[0].empty() && !on_side[1].empty()) {
    throw invalid(
        fmt::format("{}: {} and {} are on opposite sides, and a new node can link to one side only; drop "
                    "the names of the other",
                    shown_path(path), quote(on_side[0][0]), quote(on_side[1][0])));
  }
  const unsigned side = on_side[0].empty() ? 1 : 0;
  if (!on_both.empty() && on_both.size() >= on_side.at(side).size()) {
    throw invalid(
        fmt::format("{}: both sides of the network have {}; give the file the header `node,side`, and 1 or "
                    "2 after each name",
                    shown_path(path), quote_all(on_both, 3)));
  }
  return side;
}

}  // namespace

std::vector<Node> asked_nodes(const Context& context, const Nodes& nodes) {
  const std::string& path = context.arguments.nodes;
  if (!path.empty()) return find_all(context, path, read_list(context, path), nodes, 0);
  return context.arguments.per_node > 0 ? every_node(context, nodes) : std::vector<Node>();
}

Node add_new_node(const Context& context, Network& network) {
  const std::string& path = context.arguments.like;
  const Nodes& nodes = *network.nodes;
  std::vector<ListedNode> list = read_list(context, path);
  if (nodes.directed()) {
    for (ListedNode& listed : list) listed.side = 1;
  }
  const unsigned side = nodes.bipartite() ? side_of(path, list, nodes) : 1;
  const std::vector<Node> neighbours = find_all(context, path, list, nodes, side);
  std::string name = "new node";
  while (nodes.find(name, 0) || nodes.find(name, 1)) name += '+';
  context.console.note(fmt::format("{}: {} has {}", shown_path(path), quote(name), counted(neighbours.size(), "link")));
  network = with_new_node(network, name, neighbours, context.resources);
  return network.nodes->at(name, 1 - side);
}

}  // namespace kith::cli
