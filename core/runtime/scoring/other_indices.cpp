#include "other_indices.hpp"

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>

#include "dense_rows.hpp"
#include "plugins/host_services.hpp"

struct kith_other {
  kith_other(const kith::HostServices& caller, const kith::Plugin& plugin, kith::Graph graph,
             std::span<const kith::Values> points, kith::Resources share)
      : calling(caller.plugin()),
        resources(std::move(share)),
        nodes(nodes_of(graph)),
        index(plugin, nodes, graph, points, resources, kith::derive_seed(caller.abi()->seed, plugin.name()), &caller),
        no_edges(graph.nodes(), {}) {}

  static kith::Nodes nodes_of(kith::Graph graph) {
    if (!graph.directed())
      return kith::Nodes(graph.nodes(), graph.first_side() == 0 ? std::nullopt : std::optional(graph.first_side()));
    kith::Nodes nodes(graph.first_side());
    nodes.make_directed();
    return nodes;
  }

  const kith::Plugin& calling;
  kith::Resources resources;
  kith::Nodes nodes;
  kith::PreparedIndex index;
  kith::OwnedGraph no_edges;
  kith::Pool<std::unique_ptr<kith::DenseRows>> rows;
};

namespace kith {
namespace {

// Kernels trust their graph, so a faulty one must stop here. Lists in ascending order are symmetric if a sweep over
// the nodes meets the entries of each list in turn.
bool is_well_formed(const kith_graph& given) {
  const std::span<const std::uint64_t> offsets(given.offsets, std::size_t{given.node_count} + 1);
  if (given.offsets == nullptr || offsets[0] != 0 || !std::ranges::is_sorted(offsets) ||
      given.first_side > given.node_count)
    return false;
  Buffer<std::uint64_t> next(offsets.begin(), offsets.end());
  const Graph graph(given);
  if (graph.directed() && graph.nodes() != 2 * graph.first_side()) return false;
  if (graph.attributes() != nullptr &&
      graph.attributes()->row_count != (graph.directed() ? graph.first_side() : graph.nodes()))
    return false;
  for (Node x = 0; x < graph.nodes(); ++x) {
    const std::span<const Node> around = graph.neighbours(x);
    if (std::ranges::adjacent_find(around, std::greater_equal<>()) != around.end()) return false;
    for (const Node y : around) {
      if (y >= graph.nodes() || y == x || next[y] == offsets[y + 1] || given.neighbours[next[y]++] != x) return false;
      if (graph.directed() && ((x < graph.first_side()) == (y < graph.first_side()) || y == x + graph.first_side()))
        return false;
    }
  }
  return true;
}

kith_status open_other(const kith_host* host, const kith_graph* graph, const char* const* specs, std::uint32_t count,
                       std::uint64_t memory, kith_other** other, kith_error* error) {
  return guarded(error, [&] {
    const HostServices& caller = HostServices::of(host);
    if (!is_well_formed(*graph))
      throw caller.plugin().misbehaviour(
          "passes on a graph that is not simple, symmetric and sorted, or whose data do not fit it");
    Catalogue catalogue = caller.plugin().catalogue();
    const Plugin* plugin = nullptr;
    std::vector<Values> points;
    for (const char* const text : std::span(specs, count)) {
      const Spec spec = parse_spec(catalogue, Kind::index, text);
      if (plugin != nullptr && plugin != spec.plugin)
        throw caller.plugin().misbehaviour("puts two indices in one sweep");
      plugin = spec.plugin;
      points.push_back(spec.values);
    }
    if (plugin == nullptr) throw caller.plugin().misbehaviour("calls another index, and names none");
    caller.note_call(*plugin);
    Resources resources = caller.resources().inner();
    resources.memory = std::min(memory, resources.memory);
    *other = new kith_other(caller, *plugin, Graph(*graph), points, resources);
  });
}

kith_status score_other(const kith_other* other, const Pair* listed, std::uint64_t count, std::uint32_t parallel,
                        double* scores, kith_error* error) {
  return guarded(error, [&] {
    const std::span<const Pair> pairs(listed, count);
    const Graph graph = other->index.graph();
    for (const auto [x, y] : pairs) {
      if (std::max(x, y) < graph.nodes() && (graph.directed() ? other->nodes.may_link({x, y}) : x != y) &&
          !graph.linked(x, y))
        continue;
      throw other->calling.misbehaviour("asks " + other->index.plugin().name() + " for a pair that is no non-edge");
    }
    if (parallel == 0) return score_here(other->index, pairs, scores);
    std::ranges::copy(score(other->index, pairs, other->resources), scores);
  });
}

kith_status score_other_rows(const kith_other* other, const Node* listed, std::uint32_t count, float* scores,
                             kith_error* error) {
  return guarded(error, [&] {
    const std::span<const Node> sources(listed, count);
    if (count == 0 || count > KITH_MAX_SOURCES || std::ranges::max(sources) >= other->nodes.count())
      throw other->calling.misbehaviour("asks " + other->index.plugin().name() +
                                        " for too many rows, or for no node's");
    other->rows.borrow([&] { return std::make_unique<DenseRows>(other->index, other->no_edges.view()); },
                       [&](const std::unique_ptr<DenseRows>& rows) { rows->write(sources, scores); });
  });
}

}  // namespace

const kith_other_indices* other_indices() {
  static constexpr kith_other_indices functions{sizeof(kith_other_indices), open_other,
                                                [](kith_other* other) { delete other; }, score_other, score_other_rows};
  return &functions;
}

}  // namespace kith
