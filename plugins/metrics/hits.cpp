#include "cutoff.hpp"

struct Hits {
  static constexpr kith::About about{.name = "hits",
                                     .summary = "the share of the test edges that beat the K-th best non-edge",
                                     .formula = "test edges that fewer than K non-edges tie or beat / all test edges",
                                     .source = "as the Open Graph Benchmark (Hu et al. 2020)",
                                     .top_only = true};
  static constexpr auto parameters = cutoff_parameter;

  static double measure(const kith::Ranking& ranking, kith::Point point) {
    const double k = point["k"];
    return ranking.sum([k](kith::Tie tie) { return tie.above + tie.tied < k ? tie.hits : 0; }) / ranking.positives();
  }
};

KITH_EXPORT(Hits)
