#include <kith/plugin.hpp>

struct ReciprocalRank {
  static constexpr kith::About about{
      .name = "mrr",
      .summary = "mean reciprocal rank of the test edges, each among the non-edges alone",
      .formula = "the mean of 1 / (1 + non-edges above + half of those tied) over test edges",
      .source = "as the Open Graph Benchmark (Hu et al. 2020)"};

  static double measure(const kith::Ranking& ranking, kith::Point /*point*/) {
    return ranking.sum([](kith::Tie tie) { return tie.hits / (1 + tie.above + tie.tied / 2); }) / ranking.positives();
  }
};

KITH_EXPORT(ReciprocalRank)
