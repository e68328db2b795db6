#include "ring.hpp"

struct WattsStrogatz {
  static constexpr kith::About about{.name = "ws",
                                     .summary = "a small world: a ring lattice with some edges rewired at random",
                                     .source = "Watts and Strogatz 1998",
                                     .cost = "edges"};
  static constexpr std::array parameters{
      kith::node_count_parameter(), Ring::neighbours_parameter,
      kith::real("rewire", 0.1, "the chance that an edge's far end moves to a random node").between(0, 1)};

  static void check(kith::Point point) { Ring::check(point); }

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const Ring ring(point);
    const double rewire = point["rewire"];
    sink.start(ring.nodes, static_cast<double>(ring.edges()));
    // Each node owns the edges to the nodes after it, and keeps them when their far ends move.
    kith::Buffer<kith::Node> far_ends(ring.edges());
    const auto owned = [&](kith::Node x) { return std::span(&far_ends[std::size_t{x} * ring.reach], ring.reach); };
    const auto owns = [&](kith::Node x, kith::Node y) { return std::ranges::find(owned(x), y) != owned(x).end(); };
    for (kith::Node x = 0; x < ring.nodes; ++x) {
      for (kith::Node i = 0; i < ring.reach; ++i) owned(x)[i] = ring.after(x, i + 1);
    }
    kith::Buffer<kith::Node> degrees(ring.nodes, 2 * ring.reach);
    kith::Random random(host.seed());
    for (kith::Node i = 0; i < ring.reach; ++i) {
      host.stop_if_cancelled();
      for (kith::Node x = 0; x < ring.nodes; ++x) {
        if (random.uniform() >= rewire || degrees[x] == ring.nodes - 1) continue;
        kith::Node y = x;
        while (y == x || owns(x, y) || owns(y, x)) y = random.below(ring.nodes);
        --degrees[std::exchange(owned(x)[i], y)];
        ++degrees[y];
      }
    }
    for (kith::Node x = 0; x < ring.nodes; ++x) {
      for (const kith::Node y : owned(x)) sink.add(x, y);
    }
  }
};

KITH_EXPORT(WattsStrogatz)
