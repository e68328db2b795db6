// The printed equations divide by zero at a node with no training edge, and score 0 beyond k + 1 steps. The paper's
// tables follow from adding one in each factor, which is why `smoothing` defaults to 1.
#include <kith/kernels/walks.hpp>

#include "../hem_factors.hpp"

struct HybridEvolution {
  static constexpr kith::About about{.name = "hem",
                                     .summary = "hybrid evolution mechanism: walks, scaled by a mix of reg and dfpa",
                                     .formula = "reg^alpha · dfpa^(1−alpha) · (A^k + A^(k+1) + smoothing)",
                                     .source = hem_paper,
                                     .cost = "the edges within k + 1 steps of each node"};
  static constexpr std::array parameters{kith::real("alpha", 0.5, "the weight of reg against dfpa").between(0, 1),
                                         walk_length_parameter, smoothing_parameter};

  struct Factor {
    double alpha, smoothing;

    double operator()(double kx, double ky) const {
      return std::pow(reg(kx, ky, smoothing), alpha) * std::pow(dfpa(kx, ky, smoothing), 1 - alpha);
    }
    bool operator==(const Factor&) const = default;
  };

  explicit HybridEvolution(kith::Point point)
      : lengths{point.whole("k"), point.whole("k") + 1},
        offset(point["smoothing"]),
        factor{point["alpha"], point["smoothing"]} {}

  kith::Lengths lengths;
  double offset;
  Factor factor;
};

KITH_EXPORT(kith::DegreeScaledWalks<HybridEvolution>)
