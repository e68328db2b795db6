#include <kith/plugin.hpp>

struct ResourceAllocation {
  static constexpr kith::About about{.name = "ra",
                                     .summary = "resource allocation: common neighbours, hubs counting less",
                                     .formula = "Σ 1/k(z) over common neighbours z",
                                     .source = "Zhou, Lü and Zhang 2009",
                                     .cost = "two-step paths",
                                     .weights = kith::Weights::positive};
  static double through(kith::Graph graph, kith::Node z) { return 1 / graph.strength(z); }
};

KITH_EXPORT(kith::CommonNeighbourSum<ResourceAllocation>)
