#include <kith/plugin.hpp>

struct ResourceAllocation {
  static constexpr kith::About about{.name = "my_ra", .summary = "common neighbours, hubs counting less"};
  static double through(kith::Graph graph, kith::Node z) { return 1.0 / graph.degree(z); }
};

KITH_EXPORT(kith::CommonNeighbourSum<ResourceAllocation>)
