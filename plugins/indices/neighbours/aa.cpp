#include <kith/plugin.hpp>

struct AdamicAdar {
  static constexpr kith::About about{.name = "aa",
                                     .summary = "Adamic-Adar: common neighbours, hubs counting a little less",
                                     .formula = "Σ 1/ln k(z) over common neighbours z",
                                     .source = "Adamic and Adar 2003",
                                     .cost = "two-step paths"};
  static double through(kith::Graph graph, kith::Node z) { return 1 / std::log(graph.degree(z)); }
};

KITH_EXPORT(kith::CommonNeighbourSum<AdamicAdar>)
