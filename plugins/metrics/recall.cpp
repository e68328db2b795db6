#include "cutoff.hpp"

struct Recall {
  static constexpr kith::About about{
      .name = "recall",
      .summary = "the share of the test edges that are among the first K pairs",
      .formula = "test edges expected in the first K, ties in random order / all test edges",
      .top_only = true};
  static constexpr auto parameters = cutoff_parameter;

  static double measure(const kith::Ranking& ranking, kith::Point point) {
    return ranking.found_within(point["k"]) / ranking.positives();
  }
};

KITH_EXPORT(Recall)
