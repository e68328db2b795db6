#include <kith/plugin.hpp>

// A metric is a function of the ranking, which comes as the ties that hold a test edge, best first. Higher is better.
struct Metric {
  static constexpr kith::About about{.name = "@NAME@", .summary = "the mean reciprocal rank among the non-edges"};

  static double measure(const kith::Ranking& ranking, kith::Point /*point*/) {
    const auto reciprocal_ranks = [](kith::Tie tie) { return tie.hits / (1 + tie.above + tie.tied / 2); };
    return ranking.sum(reciprocal_ranks) / ranking.positives();
  }
};

KITH_EXPORT(Metric)
