#include "influence.hpp"

struct HybridInfluenceOfNeighbours {
  static constexpr kith::About about{.name = "hin",
                                     .summary = "hybrid influence of neighbours: dhin at beta = 0.5 (a reconstruction)",
                                     .formula = "srw with q = sqrt(K·H)^power in place of k; K and H as in dhin",
                                     .source = "as described by Zhao, Tian and Tian 2022",
                                     .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter, HybridInfluence::aggregate_parameter, power_parameter(0.5)};

  explicit HybridInfluenceOfNeighbours(kith::Point point) : lengths(up_to_t(point)), influence(point, 0.5) {}

  kith::Lengths lengths;
  HybridInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<HybridInfluenceOfNeighbours>)
