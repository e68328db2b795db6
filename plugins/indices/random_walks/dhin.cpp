// Reconstructed from the paper's prose, since the copy at hand has lost its equations. `aggregate` and `power` select
// the other readings.
#include "influence.hpp"

struct WeightedHybridInfluence {
  static constexpr kith::About about{
      .name = "dhin",
      .summary = "srw, each end weighted by its neighbours' degrees and H-indices (a reconstruction)",
      .formula = "srw with q = (K^beta · H^(1−beta))^power in place of k; K, H: the neighbours' degrees, H-indices",
      .source = "Zhao, Tian and Tian 2022, doi 10.1117/12.2661777",
      .cost = walk_cost};
  static constexpr std::array parameters{steps_parameter,
                                         kith::real("beta", 0.5, "the weight of degree against H-index").between(0, 1),
                                         HybridInfluence::aggregate_parameter, power_parameter(0.5)};

  explicit WeightedHybridInfluence(kith::Point point) : lengths(up_to_t(point)), influence(point, point["beta"]) {}

  kith::Lengths lengths;
  HybridInfluence influence;
};

KITH_EXPORT(kith::SuperposedWalks<WeightedHybridInfluence>)
