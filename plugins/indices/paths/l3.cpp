#include <kith/kernels/walks.hpp>
#include <kith/plugin.hpp>

struct PathsOfThree {
  static constexpr kith::About about{
      .name = "l3",
      .summary = "paths of three steps, hubs counting less: made for protein interactions",
      .formula = "Σ 1 / sqrt(k(u)·k(v)) over paths x-u-v-y",
      .source = "Kovács et al. 2019",
      .cost = "the edges within 3 steps of each node",
      .weights = kith::Weights::positive,
      .directed = true};
  static constexpr kith::Lengths lengths{3, 3};
  static double through(kith::Graph graph, kith::Node z) { return 1 / std::sqrt(graph.strength(z)); }
};

KITH_EXPORT(kith::WalkSum<PathsOfThree>)
