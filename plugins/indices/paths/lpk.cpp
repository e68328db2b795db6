#include <kith/kernels/walks.hpp>

#include "../hem_factors.hpp"

struct UndiscountedLocalPath {
  static constexpr kith::About about{.name = "lpk",
                                     .summary = "the number of walks of up to k + 1 steps",
                                     .formula = "A² + A³ + ... + A^(k+1)",
                                     .source = hem_paper,
                                     .cost = "the edges within k + 1 steps of each node",
                                     .weights = kith::Weights::any,
                                     .directed = true};
  static constexpr std::array parameters{kith::integer("k", 2, "walks of up to k + 1 steps count").between(1, 1000)};

  explicit UndiscountedLocalPath(kith::Point point) : lengths{2, point.whole("k") + 1} {}

  kith::Lengths lengths;
};

KITH_EXPORT(kith::WalkSumAlongArcs<UndiscountedLocalPath>)
