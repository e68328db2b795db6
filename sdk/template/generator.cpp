#include <kith/plugin.hpp>

// The host drops loops and repeated edges. All randomness comes from its seed.
struct Generator {
  static constexpr kith::About about{.name = "@NAME@", .summary = "each new node links to both ends of a random edge"};
  static constexpr std::array parameters{kith::node_count_parameter()};

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const kith::Node nodes = point.whole("nodes");
    sink.start(nodes, 2.0 * nodes);
    kith::Random random(host.seed());
    std::vector<kith::Pair> edges{{0, 0}};
    for (kith::Node x = 1; x < nodes; ++x) {
      const kith::Pair chosen = edges[random.below(edges.size())];
      for (const kith::Node y : {chosen.source, chosen.target}) {
        edges.push_back({x, y});
        sink.add(x, y);
      }
    }
  }
};

KITH_EXPORT(Generator)
