#include "influence.hpp"

struct LocalRandomWalk {
  static constexpr kith::About about{.name = "lrw",
                                     .summary = "local random walk: the chance of meeting after exactly t steps",
                                     .formula = "[k(x)·π_xy(t) + k(y)·π_yx(t)] / 2|E|",
                                     .source = "Liu and Lü 2010",
                                     .cost = walk_cost,
                                     .weights = kith::Weights::positive};
  static constexpr std::array parameters{steps_parameter};

  explicit LocalRandomWalk(kith::Point point) : lengths{point.whole("t"), point.whole("t")} {}

  kith::Lengths lengths;
  DegreeInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<LocalRandomWalk>)
