#include <kith/plugin.hpp>

struct PreferentialAttachment {
  static constexpr kith::About about{.name = "pa",
                                     .summary = "preferential attachment: hubs link to hubs",
                                     .formula = "k(x)·k(y)",
                                     .source = "Barabási and Albert 1999",
                                     .cost = "pairs of distinct degrees",
                                     .weights = kith::Weights::positive,
                                     .directed = true};
  static constexpr bool increasing = true;
  static double score(double kx, double ky) { return kx * ky; }
};

KITH_EXPORT(kith::DegreeFormula<PreferentialAttachment>)
