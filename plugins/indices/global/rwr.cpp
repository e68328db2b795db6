// (I − c·D⁻¹A)⁻¹ is (D − c·A)⁻¹·D, and D − c·A is symmetric.
#include "solves.hpp"

struct RandomWalkWithRestart {
  static constexpr kith::About about{.name = "rwr",
                                     .summary = "random walk with restart: personalised PageRank, both ways",
                                     .formula = "q_xy + q_yx, where q = (1 − c)·(I − c·D⁻¹A)⁻¹",
                                     .source = "Tong, Faloutsos and Pan 2006",
                                     .cost = solve_cost,
                                     .weights = kith::Weights::positive};
  static constexpr std::array parameters{
      kith::real("c", 0.85, "the chance of going on at each step").above(0).below(1)};

  explicit RandomWalkWithRestart(kith::Point point) : edge(-point["c"]) {}
  static double diagonal(kith::Graph graph, kith::Node x) { return graph.strength(x) > 0 ? graph.strength(x) : 1; }
  double score(double entry, double kx, double ky) const { return (1 + edge) * entry * (kx + ky); }

  double edge;
};

KITH_EXPORT(kith::MatrixInverse<RandomWalkWithRestart>)
