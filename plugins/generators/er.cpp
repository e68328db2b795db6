#include "edge_set.hpp"

namespace {

std::uint64_t pairs_among(kith::Node nodes) { return std::uint64_t{nodes} * (nodes - 1) / 2; }

// Jumps from edge to edge (Batagelj and Brandes 2005). The geometric gaps come from products alone, because
// logarithms differ between platforms.
void add_by_chance(kith::Node nodes, double probability, kith::Random& random, kith::EdgeSink& sink) {
  std::vector<double> any_within{probability};  // [i]: the chance of an edge among 2^i pairs
  while (any_within.size() < 62 && any_within.back() < 1)
    any_within.push_back(any_within.back() * (2 - any_within.back()));
  kith::Node x = 1;
  for (std::uint64_t y = 0;; ++y) {
    const double drawn = random.uniform();
    double passed = 0;
    for (std::size_t bit = any_within.size(); bit-- > 0;) {
      const double further = passed + (1 - passed) * any_within[bit];
      if (further > drawn) continue;
      passed = further;
      y += std::uint64_t{1} << bit;
    }
    while (x < nodes && y >= x) y -= x++;
    if (x >= nodes) return;
    sink.add(x, static_cast<kith::Node>(y));
  }
}

void add_exactly(kith::Node nodes, std::uint64_t count, kith::Random& random, kith::EdgeSink& sink) {
  const bool complement = count > pairs_among(nodes) / 2;
  if (complement) count = pairs_among(nodes) - count;
  EdgeSet set(count);
  std::vector<kith::Pair> edges;
  while (edges.size() < count) {
    const kith::Pair edge{random.below(nodes), random.below(nodes)};
    if (set.insert(edge.source, edge.target)) edges.push_back(edge);
  }
  add_edges(set, edges, nodes, complement, sink);
}

}  // namespace

struct ErdosRenyi {
  static constexpr kith::About about{.name = "er",
                                     .summary = "a random network, in which every pair is as likely as any other",
                                     .source = "Erdős and Rényi 1959; Gilbert 1959",
                                     .cost = "edges"};
  static constexpr std::array parameters{
      kith::node_count_parameter(),
      kith::integer("edges", kith::unset, "exactly this many edges; 4 for each node if neither is given").at_least(0),
      kith::real("probability", kith::unset, "instead of edges: the chance that a pair is linked").between(0, 1)};

  static void check(kith::Point point) {
    if (point.has("edges") && point.has("probability")) throw kith::invalid("give edges or probability, not both");
    const std::uint64_t pairs = pairs_among(point.whole("nodes"));
    if (point["edges"] > static_cast<double>(pairs)) {
      throw kith::invalid("edges must be at most " + std::to_string(pairs) + ", the number of pairs of nodes");
    }
  }

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const kith::Node nodes = point.whole("nodes");
    const auto pairs = static_cast<double>(pairs_among(nodes));
    kith::Random random(host.seed());
    if (point.has("probability")) {
      sink.start(nodes, pairs * point["probability"]);
      return add_by_chance(nodes, point["probability"], random, sink);
    }
    const double edges = point.has("edges") ? point["edges"] : std::fmin(4.0 * nodes, pairs);
    sink.start(nodes, edges);
    add_exactly(nodes, static_cast<std::uint64_t>(edges), random, sink);
  }
};

KITH_EXPORT(ErdosRenyi)
