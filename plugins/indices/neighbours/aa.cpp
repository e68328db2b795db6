#include <kith/plugin.hpp>

struct AdamicAdar {
  static constexpr kith::About about{.name = "aa",
                                     .summary = "Adamic-Adar: common neighbours, hubs counting a little less",
                                     .formula = "Σ 1/ln k(z) over common neighbours z",
                                     .source = "Adamic and Adar 2003",
                                     .cost = "two-step paths",
                                     .weights = kith::Weights::positive};
  static double through(kith::Graph graph, kith::Node z) {
    // A strength may be below 1.
    return 1 / (graph.weighted() ? std::log1p(graph.strength(z)) : std::log(graph.degree(z)));
  }
};

KITH_EXPORT(kith::CommonNeighbourSum<AdamicAdar>)
