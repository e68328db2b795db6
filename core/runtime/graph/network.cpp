#include <kith/runtime/components.hpp>
#include <kith/runtime/network.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

void require_within(std::span<const Pair> links, Node sources, Node targets, std::uint64_t nodes) {
  if (nodes > max_nodes) throw invalid(fmt::format("more than {}, the limit", counted(max_nodes, "node")));
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [x, y] = links[i];
    if (x < sources && y < targets) continue;
    throw invalid(fmt::format("link {} has the node {}, and there are only {}; number nodes from 0", i,
                              x < sources ? y : x, x < sources ? targets : sources));
  }
}

double median_size(Buffer<double> values) {
  for (double& value : values) value = std::abs(value);
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

SparseRows with_empty_row(const SparseRows& rows, Node place) {
  SparseRows more = rows;
  more.offsets.insert(more.offsets.begin() + place, rows.offsets[place]);
  return more;
}

}  // namespace

void require_sound_columns(const PairList& listed) {
  for (const Buffer<double>* column : {&listed.weights, &listed.times}) {
    const bool all_finite = std::ranges::all_of(*column, [](double value) { return std::isfinite(value); });
    if (!all_finite || (!column->empty() && column->size() != listed.pairs.size()))
      throw invalid("weights and times must be finite numbers, one for each pair; or leave them empty");
  }
}

Network build_network(NamedPairs listed, const Resources& resources, Dropped* dropped) {
  require_sound_columns(listed);
  std::shared_ptr<const Nodes> nodes = number_nodes(listed, resources);
  return {std::move(nodes), EdgeList(std::move(listed), resources, dropped, Repeats::counted)};
}

Network without_direction(const Network& network, const Resources& resources) {
  const Nodes& nodes = *network.nodes;
  if (!nodes.directed()) return network;
  PairList rows{{.weights = network.edges.weights(), .times = network.edges.last_times()}};
  // With the lower end first, no two rows are taken for the two halves of a symmetric matrix.
  for (const auto [x, y] : network.edges) rows.pairs.push_back(ordered({x, nodes.other_role(y)}));
  return {std::make_shared<const Nodes>(nodes.without_direction()), EdgeList(std::move(rows), resources)};
}

Network network_from(const std::vector<std::pair<std::string, std::string>>& links, const Resources& resources) {
  NamedPairs listed;
  for (const auto& [source, target] : links) listed.add(source, target);
  return build_network(std::move(listed), resources);
}

Network network_from(Node nodes, std::span<const Pair> links, const Resources& resources) {
  require_within(links, nodes, nodes, nodes);
  return {std::make_shared<const Nodes>(nodes), EdgeList(Pairs(links.begin(), links.end()), resources)};
}

Network bipartite_network_from(Node first_side, Node second_side, std::span<const Pair> links,
                               const Resources& resources) {
  require_within(links, first_side, second_side, std::uint64_t{first_side} + second_side);
  NamedPairs listed;
  listed.bipartite = true;
  listed.pairs.assign(links.begin(), links.end());
  for (Node x = 0; x < first_side; ++x) listed.declared[0].push_back(x);
  for (Node y = 0; y < second_side; ++y) listed.declared[1].push_back(y);
  return build_network(std::move(listed), resources);
}

Network with_new_node(const Network& network, std::string_view name, std::span<const Node> neighbours,
                      const Resources& resources) {
  const Nodes& nodes = *network.nodes;
  const std::span<const NameTable::Key> keys = nodes.keys();
  NamedPairs listed;
  listed.names = nodes.names();
  listed.directed = nodes.directed();
  listed.bipartite = nodes.bipartite() && !nodes.directed();
  const bool on_second_side = listed.bipartite && !neighbours.empty() && neighbours[0] < nodes.first_side();
  const NameTable::Key key = listed.names.intern(name);
  listed.declare(name, on_second_side ? 1 : 0);
  for (Node x = 0; x < nodes.distinct(); ++x) listed.declared.at(x < nodes.first_side() ? 0 : 1).push_back(keys[x]);
  for (const auto [x, y] : network.edges) listed.pairs.push_back({keys[x], keys[y]});
  for (const Node y : neighbours) listed.pairs.push_back(on_second_side ? Pair{keys[y], key} : Pair{key, keys[y]});
  listed.weights = network.edges.weights();
  listed.times = network.edges.last_times();
  if (!listed.weights.empty()) listed.weights.resize(listed.pairs.size(), median_size(listed.weights));
  if (!listed.times.empty()) listed.times.resize(listed.pairs.size(), std::ranges::max(listed.times));
  const std::shared_ptr<Nodes> more = number_nodes(listed, resources);
  if (nodes.attributes() != nullptr)
    more->set_attributes(with_empty_row(*nodes.attributes(), more->at(name, on_second_side ? 1 : 0)),
                         nodes.attribute_names());
  return {more, EdgeList(std::move(listed), resources)};
}

Network subnetwork(const Network& network, std::span<const Node> kept) {
  return {std::make_shared<const Nodes>(network.nodes->subset(kept)),
          network.edges.among(kept, network.nodes->count())};
}

Network giant_component(const Network& network) {
  const Node count = network.nodes->count();
  Components components(count, network.edges);
  components.join_roles(*network.nodes);
  std::vector<Node> sizes(count);
  for (Node x = 0; x < count; ++x) ++sizes[components.root(x)];
  const auto giant = static_cast<Node>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
  std::vector<Node> kept;
  for (Node x = 0; x < count; ++x) {
    if (components.root(x) == giant) kept.push_back(x);
  }
  return subnetwork(network, kept);
}

}  // namespace kith
