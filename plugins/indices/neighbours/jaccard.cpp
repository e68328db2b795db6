#include <kith/plugin.hpp>

struct Jaccard {
  static constexpr kith::About about{.name = "jaccard",
                                     .summary = "Jaccard: the share of two neighbourhoods that is common",
                                     .formula = "CN / |N(x) ∪ N(y)|",
                                     .source = "Jaccard 1901",
                                     .cost = "two-step paths"};
  static double scale(double common, double kx, double ky) { return common / (kx + ky - common); }
};

KITH_EXPORT(kith::CommonNeighbourSum<Jaccard>)
