#include <kith/plugin.hpp>

#include <algorithm>

struct HubDepressed {
  static constexpr kith::About about{.name = "hdi",
                                     .summary = "hub depressed: common neighbours over the larger degree",
                                     .formula = "CN / max(k(x), k(y))",
                                     .source = "Zhou, Lü and Zhang 2009",
                                     .cost = "two-step paths"};
  static double scale(double common, double kx, double ky) { return common / std::max(kx, ky); }
};

KITH_EXPORT(kith::CommonNeighbourSum<HubDepressed>)
