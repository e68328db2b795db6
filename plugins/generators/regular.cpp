// Pairs up the edge ends at random, then pairs again only those that made a loop or a repeat (after Steger and Wormald
// 1999). Starting afresh at each clash would take about exp(degree²/4) tries.
#include "edge_set.hpp"

namespace {

// Fails if the last few ends cannot be paired.
bool pair_up(kith::Node nodes, kith::Node degree, kith::Random& random, EdgeSet& set, std::vector<kith::Pair>& edges) {
  std::vector<kith::Node> ends;
  for (kith::Node x = 0; x < nodes; ++x) ends.insert(ends.end(), degree, x);
  for (int barren_rounds = 0; !ends.empty() && barren_rounds < 50;) {
    random.shuffle(ends);
    std::size_t left = 0;
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      const kith::Pair edge{ends[i], ends[i + 1]};
      if (set.insert(edge.source, edge.target)) {
        edges.push_back(edge);
      } else {
        ends[left++] = edge.source;
        ends[left++] = edge.target;
      }
    }
    barren_rounds = left == ends.size() ? barren_rounds + 1 : 0;
    ends.resize(left);
  }
  return ends.empty();
}

}  // namespace

struct RandomRegular {
  static constexpr kith::About about{.name = "regular",
                                     .summary = "a random network in which every node has the same degree",
                                     .source = "Steger and Wormald 1999",
                                     .cost = "edges"};
  static constexpr std::array parameters{kith::node_count_parameter(),
                                         kith::integer("degree", 8, "every node's degree").at_least(0)};

  static void check(kith::Point point) {
    if (point["degree"] >= point["nodes"]) throw kith::invalid("degree must be below nodes");
    if (point.whole("degree") % 2 == 1 && point.whole("nodes") % 2 == 1) {
      throw kith::invalid("degree or nodes must be even, since every edge has two ends");
    }
  }

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const kith::Node nodes = point.whole("nodes");
    sink.start(nodes, point["nodes"] * point["degree"] / 2);
    const bool complement = point.whole("degree") > nodes / 2;
    const kith::Node degree = complement ? nodes - 1 - point.whole("degree") : point.whole("degree");
    kith::Random random(host.seed());
    for (;;) {
      host.stop_if_cancelled();
      EdgeSet set(std::uint64_t{nodes} * degree / 2);
      std::vector<kith::Pair> edges;
      if (pair_up(nodes, degree, random, set, edges)) return add_edges(set, edges, nodes, complement, sink);
    }
  }
};

KITH_EXPORT(RandomRegular)
