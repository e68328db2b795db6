#include <kith/plugin.hpp>

struct LocalLeichtHolmeNewman {
  static constexpr kith::About about{.name = "lhn1",
                                     .summary = "Leicht-Holme-Newman: common neighbours against what chance would give",
                                     .formula = "CN / (k(x)·k(y))",
                                     .source = "Leicht, Holme and Newman 2006",
                                     .cost = "two-step paths"};
  static double scale(double common, double kx, double ky) { return common / (kx * ky); }
};

KITH_EXPORT(kith::CommonNeighbourSum<LocalLeichtHolmeNewman>)
