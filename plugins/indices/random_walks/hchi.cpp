#include "influence.hpp"

struct HIndexCorenessInfluence {
  static constexpr kith::About about{.name = "hchi",
                                     .summary = "srw, each end weighted by its H-index and coreness (a reconstruction)",
                                     .formula = "srw with q = sqrt(h·coreness) in place of k",
                                     .source = "Tian, Wang, Tian and Cui 2021, doi 10.1155/2021/1544912",
                                     .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter};

  explicit HIndexCorenessInfluence(kith::Point point) : lengths(up_to_t(point)), influence{h_indices, corenesses} {}

  kith::Lengths lengths;
  GeometricInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<HIndexCorenessInfluence>)
