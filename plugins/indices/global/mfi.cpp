#include "solves.hpp"

struct MatrixForest {
  static constexpr kith::About about{
      .name = "mfi",
      .summary = "matrix forest: the share of rooted spanning forests in which x is the root of y",
      .formula = "(I + D − A)⁻¹",
      .source = "Chebotarev and Shamis 1997",
      .cost = solve_cost,
      .weights = kith::Weights::positive};
  static constexpr double edge = -1;
  static double diagonal(kith::Graph graph, kith::Node x) { return graph.strength(x) + 1; }
};

KITH_EXPORT(kith::MatrixInverse<MatrixForest>)
