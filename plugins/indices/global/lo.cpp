// Off the edges, the formula equals Im[(I + i·√alpha·A)⁻¹] / √alpha. That matrix is as sparse as A, and A² is not.
// With S⁻¹·A·S⁻¹ in place of A, its inverse is S·(S² + i·√alpha·A)⁻¹·S.
#include "solves.hpp"

struct LinearOptimisation {
  static constexpr kith::About about{
      .name = "lo",
      .summary = "linear optimisation: each node's links as a sum of its neighbours' contributions",
      .formula =
          "alpha·A·(alpha·A² + I)⁻¹·A²; with `degrees`, S·(that of S⁻¹·A·S⁻¹)·S, where S is ((k + 1) / (mean k + "
          "1))^degrees",
      .source = "Pech et al. 2019",
      .cost = solve_cost,
      .weights = kith::Weights::any,
      .directed = true};
  static constexpr std::array parameters{
      kith::real("alpha", 0.01, "the weight of fit against regularisation").between(0, 1000).above(0),
      kith::real("degrees", kith::unset, "hubs count less, by this power of their degree").between(0, 1)};

  LinearOptimisation(kith::Graph graph, kith::Point point) : edge(0, std::sqrt(point["alpha"])) {
    const double power = point.has("degrees") ? 2 * point["degrees"] : 0;
    const double mean_degree = 2 * static_cast<double>(graph.edges()) / std::max(graph.nodes(), 1U);
    for (kith::Node x = 0; x < graph.nodes(); ++x)
      squares.push_back(std::pow((graph.degree(x) + 1) / (mean_degree + 1), power));
  }
  double diagonal(kith::Graph /*graph*/, kith::Node x) const { return squares[x]; }
  double end(kith::Graph /*graph*/, kith::Node x) const { return squares[x]; }
  double score(std::complex<double> entry, double x, double y) const { return entry.imag() / edge.imag() * (x * y); }

  std::complex<double> edge;
  std::vector<double> squares;  // of S
};

KITH_EXPORT(kith::MatrixInverse<LinearOptimisation>)
