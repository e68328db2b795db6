#include <algorithm>

#include "cutoff.hpp"

struct Precision {
  static constexpr kith::About about{
      .name = "precision",
      .summary = "the share of the first K pairs that are test edges",
      .formula = "test edges expected in the first K, ties in random order / K, or the candidates if they are fewer",
      .top_only = true};
  static constexpr auto parameters = cutoff_parameter;

  static double measure(const kith::Ranking& ranking, kith::Point point) {
    return ranking.found_within(point["k"]) / std::min(point["k"], ranking.positives() + ranking.negatives());
  }
};

KITH_EXPORT(Precision)
