#include <kith/plugin.hpp>

struct Sorensen {
  static constexpr kith::About about{.name = "sorensen",
                                     .summary = "Sørensen: common neighbours over the mean degree",
                                     .formula = "2·CN / (k(x) + k(y))",
                                     .source = "Sørensen 1948",
                                     .cost = "two-step paths"};
  static double scale(double common, double kx, double ky) { return 2 * common / (kx + ky); }
};

KITH_EXPORT(kith::CommonNeighbourSum<Sorensen>)
