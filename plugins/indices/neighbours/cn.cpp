#include <kith/plugin.hpp>

struct CommonNeighbours {
  static constexpr kith::About about{.name = "cn",
                                     .summary = "the number of common neighbours",
                                     .formula = "|N(x) ∩ N(y)|",
                                     .source = "Newman 2001",
                                     .cost = "two-step paths",
                                     .weights = kith::Weights::any};
  static constexpr bool unweighted = true;
};

KITH_EXPORT(kith::CommonNeighbourSum<CommonNeighbours>)
