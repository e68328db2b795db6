#include "influence.hpp"

struct SimpleHybridInfluence {
  static constexpr kith::About about{.name = "shi",
                                     .summary = "srw, each end weighted by its degree and H-index (a reconstruction)",
                                     .formula = "srw with q = sqrt(k·h) in place of k",
                                     .source = "named by Zhao, Tian and Tian 2022",
                                     .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter};

  explicit SimpleHybridInfluence(kith::Point point) : lengths(up_to_t(point)), influence{degrees, h_indices} {}

  kith::Lengths lengths;
  GeometricInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<SimpleHybridInfluence>)
