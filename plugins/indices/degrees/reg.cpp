#include "../hem_factors.hpp"

struct Regular {
  static constexpr kith::About about{.name = "reg",
                                     .summary = "nodes of low degree link, as if degrees evened out",
                                     .formula = "1 / sqrt(k(x)·k(y) + smoothing)",
                                     .source = hem_paper,
                                     .cost = "pairs of distinct degrees"};
  static constexpr std::array parameters{smoothing_parameter};

  explicit Regular(kith::Point point) : smoothing(point["smoothing"]) {}
  double score(double kx, double ky) const { return reg(kx, ky, smoothing); }

  double smoothing;
};

KITH_EXPORT(kith::DegreeFormula<Regular>)
