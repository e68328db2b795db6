#include "influence.hpp"

struct DegreeCorenessInfluence {
  static constexpr kith::About about{.name = "dchi",
                                     .summary = "srw, each end weighted by its degree and coreness (a reconstruction)",
                                     .formula = "srw with q = sqrt(k·coreness) in place of k",
                                     .source = "Tian, Wang, Tian and Cui 2021, doi 10.1155/2021/1544912",
                                     .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter};

  explicit DegreeCorenessInfluence(kith::Point point) : lengths(up_to_t(point)), influence{degrees, corenesses} {}

  kith::Lengths lengths;
  GeometricInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<DegreeCorenessInfluence>)
