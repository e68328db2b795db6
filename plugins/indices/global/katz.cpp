#include <charconv>

#include "solves.hpp"

struct Katz {
  static constexpr kith::About about{.name = "katz",
                                     .summary = "walks of every length, each step discounted by beta",
                                     .formula = "(I − beta·A)⁻¹ − I",
                                     .source = "Katz 1953",
                                     .cost = solve_cost,
                                     .weights = kith::Weights::positive};
  static constexpr std::array parameters{
      kith::real("beta", kith::unset, "the discount for each step; it must be below 1/λ, for A's largest eigenvalue λ")
          .above(0),
      kith::real("damping", 0.5, "without beta, beta is damping/λ, which always converges").above(0).below(1)};

  Katz(kith::Graph /*graph*/, kith::Point point, const kith::inverse::SpectralRadius& spectral_radius) {
    const double radius = spectral_radius();
    edge = -(point.has("beta") ? point["beta"] : point["damping"] / std::fmax(radius, 1));
    if (-edge * radius <= 1 - 1e-9) return;
    std::array<char, 32> limit{};
    std::to_chars(limit.begin(), limit.end(), 1 / radius, std::chars_format::general, 4);
    throw kith::undefined(std::string("katz diverges: beta must be below ") + limit.data() +
                          " on this network; lower it, or give damping instead");
  }
  static double diagonal(kith::Graph /*graph*/, kith::Node /*x*/) { return 1; }

  double edge;
};

KITH_EXPORT(kith::MatrixInverse<Katz>)
