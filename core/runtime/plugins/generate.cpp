#include <kith/runtime/errors.hpp>
#include <kith/runtime/generate.hpp>

#include <optional>

#include "host_services.hpp"

namespace kith {
namespace {

struct Collector {
  const Spec& generator;
  const Resources& resources;
  std::optional<Node> nodes = {};
  Pairs pairs = {};
  std::optional<Error> error = {};  // may not pass through the plugin

  void start(Node count, std::uint64_t expected_edges) {
    if (nodes || count > max_nodes) throw generator.plugin->misbehaviour("starts twice, or with too many nodes");
    // The generator's own lists, and the copy made for sorting.
    require_memory(16.0 * count + 40 * static_cast<double>(expected_edges), resources.memory, "the generated network");
    nodes = count;
    pairs.reserve(expected_edges + expected_edges / 64);
  }

  void add(std::span<const Pair> edges) {
    resources.stop_if_cancelled();
    for (const Pair edge : edges) {
      if (ordered(edge).target >= nodes.value_or(0))
        throw generator.plugin->misbehaviour("adds an edge to a node that does not exist");
      pairs.push_back(edge);
    }
  }

  template <class Body>
  static kith_status shielded(const kith_edge_sink* sink, const Body& body) {
    Collector& self = *static_cast<Collector*>(sink->host_data);
    if (!self.error) self.error = error_from([&] { body(self); });
    return self.error ? self.error->status() : KITH_OK;
  }
};

kith_status start(const kith_edge_sink* sink, Node count, std::uint64_t expected_edges) {
  return Collector::shielded(sink, [&](Collector& it) { it.start(count, expected_edges); });
}

kith_status add(const kith_edge_sink* sink, const Pair* edges, std::uint64_t count) {
  return Collector::shielded(sink, [&](Collector& it) { it.add({edges, count}); });
}

}  // namespace

Network generate(const Spec& generator, std::uint64_t seed, const Resources& resources) {
  const HostServices host(*generator.plugin, resources, seed);
  Collector collector{generator, resources};
  const kith_edge_sink sink{sizeof sink, start, add, &collector};
  const kith_generator& functions = generator.plugin->generator();
  call_checked([&](kith_error* error) {
    const kith_status status = functions.generate(&functions, host.abi(), generator.values.data(), &sink, error);
    return collector.error ? throw Error(*collector.error) : status;
  });
  if (!collector.nodes) throw generator.plugin->misbehaviour("makes no network");
  return {std::make_shared<const Nodes>(*collector.nodes), EdgeList(std::move(collector.pairs), resources)};
}

Network generate(std::string_view spec, const Setup& setup) {
  Catalogue plugins = setup.plugins;
  return generate(parse_spec(plugins, Kind::generator, spec), setup.seed, setup.resources);
}

}  // namespace kith
