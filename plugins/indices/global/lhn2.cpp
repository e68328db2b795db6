#include "solves.hpp"

struct GlobalLeichtHolmeNewman {
  static constexpr kith::About about{.name = "lhn2",
                                     .summary = "Leicht-Holme-Newman: katz against what chance would give",
                                     .formula = "2|E|·λ · (I − phi·A/λ)⁻¹ / (k(x)·k(y))",
                                     .source = "Leicht, Holme and Newman 2006",
                                     .cost = solve_cost};
  static constexpr std::array parameters{
      kith::real("phi", 0.9, "the discount for each step, as a share of 1/λ").above(0).below(1)};

  GlobalLeichtHolmeNewman(kith::Graph graph, kith::Point point, const kith::inverse::SpectralRadius& spectral_radius) {
    const double radius = spectral_radius();
    edge = -point["phi"] / std::fmax(radius, 1);
    scale = 2 * static_cast<double>(graph.edges()) * radius;
  }
  static double diagonal(kith::Graph /*graph*/, kith::Node /*x*/) { return 1; }
  double score(double entry, double kx, double ky) const { return scale * entry / (kx * ky); }

  double edge, scale;
};

KITH_EXPORT(kith::MatrixInverse<GlobalLeichtHolmeNewman>)
