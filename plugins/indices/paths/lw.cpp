#include <kith/kernels/walks.hpp>

#include "../hem_factors.hpp"

struct LocalWorld {
  static constexpr kith::About about{.name = "lw",
                                     .summary = "local world: the number of walks of k or k + 1 steps",
                                     .formula = "A^k + A^(k+1)",
                                     .source = hem_paper,
                                     .cost = "the edges within k + 1 steps of each node",
                                     .weights = kith::Weights::any,
                                     .directed = true};
  static constexpr std::array parameters{walk_length_parameter};

  explicit LocalWorld(kith::Point point) : lengths{point.whole("k"), point.whole("k") + 1} {}

  kith::Lengths lengths;
};

KITH_EXPORT(kith::WalkSumAlongArcs<LocalWorld>)
