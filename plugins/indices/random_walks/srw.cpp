#include "influence.hpp"

struct SuperposedRandomWalk {
  static constexpr kith::About about{.name = "srw",
                                     .summary = "superposed random walk: the chance of meeting within t steps",
                                     .formula = "Σ [k(x)·π_xy(l) + k(y)·π_yx(l)] / 2|E| over l = 2..t",
                                     .source = "Liu and Lü 2010",
                                     .cost = walk_cost,
                                     .weights = kith::Weights::positive};
  static constexpr std::array parameters{steps_parameter};

  explicit SuperposedRandomWalk(kith::Point point) : lengths(up_to_t(point)) {}

  kith::Lengths lengths;
  DegreeInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<SuperposedRandomWalk>)
