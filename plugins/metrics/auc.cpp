#include <kith/plugin.hpp>

struct AreaUnderCurve {
  static constexpr kith::About about{.name = "auc",
                                     .summary = "the chance that a test edge outranks a non-edge, a tie counting half",
                                     .formula = "(wins + ties/2) / (test edges · non-edges)",
                                     .source = "Hanley and McNeil 1982"};

  static double measure(const kith::Ranking& ranking, kith::Point /*point*/) {
    const double negatives = ranking.negatives();
    const double wins = ranking.sum([&](kith::Tie tie) { return tie.hits * (negatives - tie.above - tie.tied / 2); });
    return wins / (ranking.positives() * negatives);
  }
};

KITH_EXPORT(AreaUnderCurve)
