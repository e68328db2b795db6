#include <kith/plugin.hpp>

struct StrongTies {
  static constexpr kith::About about{
      .name = "strong_ties", .summary = "busy neighbours count less", .weights = kith::Weights::positive};
  static double through(kith::Graph graph, kith::Node z) { return 1 / std::sqrt(graph.strength(z)); }
};

KITH_EXPORT(kith::CommonNeighbourSum<StrongTies>)
