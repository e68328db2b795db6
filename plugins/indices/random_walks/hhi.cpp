#include "influence.hpp"

struct HeterogeneousHybridInfluence {
  static constexpr kith::About about{.name = "hhi",
                                     .summary = "shi with an exponent (a reconstruction)",
                                     .formula = "srw with q = sqrt(k·h)^power in place of k",
                                     .source = "named by Zhao, Tian and Tian 2022",
                                     .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter, power_parameter(1)};

  explicit HeterogeneousHybridInfluence(kith::Point point)
      : lengths(up_to_t(point)), influence{degrees, h_indices, point["power"]} {}

  kith::Lengths lengths;
  GeometricInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<HeterogeneousHybridInfluence>)
