#include <kith/plugin.hpp>

#include <algorithm>

struct HubPromoted {
  static constexpr kith::About about{.name = "hpi",
                                     .summary = "hub promoted: common neighbours over the smaller degree",
                                     .formula = "CN / min(k(x), k(y))",
                                     .source = "Ravasz et al. 2002",
                                     .cost = "two-step paths"};
  static double scale(double common, double kx, double ky) { return common / std::min(kx, ky); }
};

KITH_EXPORT(kith::CommonNeighbourSum<HubPromoted>)
