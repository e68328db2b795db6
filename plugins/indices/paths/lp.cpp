#include <kith/kernels/walks.hpp>
#include <kith/plugin.hpp>

struct LocalPath {
  static constexpr kith::About about{.name = "lp",
                                     .summary = "local path: common neighbours, with longer walks counting a little",
                                     .formula = "A² + epsilon·A³ + ... + epsilon^(order−2)·A^order",
                                     .source = "Lü, Jin and Zhou 2009",
                                     .cost = "the edges within `order` steps of each node",
                                     .weights = kith::Weights::any,
                                     .directed = true};
  static constexpr std::array parameters{kith::real("epsilon", 0.001, "the discount for each further step").at_least(0),
                                         kith::integer("order", 3, "the longest walk").between(2, 1000)};

  explicit LocalPath(kith::Point point) : lengths{2, point.whole("order"), point["epsilon"]} {}

  kith::Lengths lengths;
};

KITH_EXPORT(kith::WalkSumAlongArcs<LocalPath>)
