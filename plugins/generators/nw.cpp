#include "edge_set.hpp"
#include "ring.hpp"

struct NewmanWatts {
  static constexpr kith::About about{.name = "nw",
                                     .summary = "a small world: a ring lattice with random shortcuts added",
                                     .source = "Newman and Watts 1999",
                                     .cost = "edges"};
  static constexpr std::array parameters{
      kith::node_count_parameter(), Ring::neighbours_parameter,
      kith::real("shortcuts", 0.1, "the chance, for each edge of the ring, of one more random edge").between(0, 1)};

  static void check(kith::Point point) { Ring::check(point); }

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const Ring ring(point);
    const double chance = point["shortcuts"];
    sink.start(ring.nodes, static_cast<double>(ring.edges()) * (1 + chance));
    kith::Random random(host.seed());
    std::uint64_t shortcuts = 0;
    for (kith::Node x = 0; x < ring.nodes; ++x) {
      for (kith::Node i = 1; i <= ring.reach; ++i) {
        sink.add(x, ring.after(x, i));
        shortcuts += static_cast<std::uint64_t>(random.uniform() < chance);
      }
    }
    shortcuts = std::min(shortcuts, std::uint64_t{ring.nodes} * (ring.nodes - 1) / 2 - ring.edges());
    EdgeSet added(shortcuts);
    while (shortcuts > 0) {
      const kith::Node x = random.below(ring.nodes);
      const kith::Node y = random.below(ring.nodes);
      if (ring.links(x, y) || !added.insert(x, y)) continue;
      sink.add(x, y);
      --shortcuts;
    }
  }
};

KITH_EXPORT(NewmanWatts)
