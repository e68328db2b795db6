#include "../hem_factors.hpp"

struct DifferenceAttachment {
  static constexpr kith::About about{.name = "dfpa",
                                     .summary = "difference preferential attachment: hubs link to leaves",
                                     .formula = "(max(k(x), k(y)) + smoothing) / (min(k(x), k(y)) + smoothing)",
                                     .source = hem_paper,
                                     .cost = "pairs of distinct degrees"};
  static constexpr std::array parameters{smoothing_parameter};

  explicit DifferenceAttachment(kith::Point point) : smoothing(point["smoothing"]) {}
  double score(double kx, double ky) const { return dfpa(kx, ky, smoothing); }

  double smoothing;
};

KITH_EXPORT(kith::DegreeFormula<DifferenceAttachment>)
