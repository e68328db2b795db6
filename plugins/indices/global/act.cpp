#include "solves.hpp"

struct CommuteTime : Laplacian {
  static constexpr kith::About about{.name = "act",
                                     .summary = "average commute time: one over the resistance between two nodes",
                                     .formula = "1 / (L⁺_xx + L⁺_yy − 2·L⁺_xy); 0 between components",
                                     .source = "Fouss et al. 2007",
                                     .cost = solve_cost,
                                     .weights = kith::Weights::positive};
  // A resistance is the same whichever node is grounded, so it needs no centring.
  void centre(const kith::inverse::Centring& centring) { own = centring.own; }
  double end(kith::Graph /*graph*/, kith::Node x) const { return own[x]; }
  static double score(double entry, double x, double y) { return 1 / (x + y - 2 * entry); }

  std::vector<double> own;
};

KITH_EXPORT(kith::MatrixInverse<CommuteTime>)
