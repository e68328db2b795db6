#include <kith/experiment/experiment.hpp>
#include <kith/io/files.hpp>

#include <fmt/format.h>

namespace kith {
namespace {

// Of all that a result depends on, which the nodes' names are not.
std::string hash_of(const Network& network) {
  const Nodes& nodes = *network.nodes;
  std::string parts = fmt::format("{} {} {}", nodes.count(), nodes.first_side(), nodes.directed());
  const auto add = [&](const auto& values) {
    parts += hash_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof *values.data()});
  };
  const EdgeList& edges = network.edges;
  add(edges), add(edges.weights()), add(edges.times()), add(edges.last_times());
  if (edges.history() != nullptr) add(edges.history()->starts), add(edges.history()->rows);
  if (const SparseRows* const rows = nodes.attributes()) add(rows->offsets), add(rows->columns), add(rows->values);
  return hash_bytes(parts);
}

}  // namespace

Dataset dataset_of(const std::string& name, std::shared_ptr<const Network> network) {
  Dataset dataset;
  dataset.name = name;
  dataset.options.directed = network->nodes->directed();
  dataset.options.bipartite = network->nodes->bipartite() && !dataset.options.directed;
  dataset.network_hash = hash_of(*network);
  dataset.network = std::move(network);
  return dataset;
}

}  // namespace kith
