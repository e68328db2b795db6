#include <kith/plugin.hpp>

struct Salton {
  static constexpr kith::About about{.name = "salton",
                                     .summary = "Salton: the cosine between two neighbourhoods",
                                     .formula = "CN / sqrt(k(x)·k(y))",
                                     .source = "Salton and McGill 1983",
                                     .cost = "two-step paths",
                                     .weights = kith::Weights::positive};
  static double scale(double common, double kx, double ky) { return common / std::sqrt(kx * ky); }
};

KITH_EXPORT(kith::CommonNeighbourSum<Salton>)
