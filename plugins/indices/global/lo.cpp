// Off the edges, the formula equals Im[(I + i·√alpha·A)⁻¹] / √alpha. That matrix is as sparse as A, and A² is not.
#include "solves.hpp"

struct LinearOptimisation {
  static constexpr kith::About about{
      .name = "lo",
      .summary = "linear optimisation: each node's links as a sum of its neighbours' contributions",
      .formula = "alpha·A·(alpha·A² + I)⁻¹·A²",
      .source = "Pech et al. 2019",
      .cost = solve_cost,
      .weights = kith::Weights::any,
      .directed = true};
  static constexpr std::array parameters{
      kith::real("alpha", 0.01, "the weight of fit against regularisation").between(0, 1000).above(0)};

  explicit LinearOptimisation(kith::Point point) : edge(0, std::sqrt(point["alpha"])) {}
  static double diagonal(kith::Graph /*graph*/, kith::Node /*x*/) { return 1; }
  double score(std::complex<double> entry, double /*kx*/, double /*ky*/) const { return entry.imag() / edge.imag(); }

  std::complex<double> edge;
};

KITH_EXPORT(kith::MatrixInverse<LinearOptimisation>)
