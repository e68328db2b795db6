#include <kith/plugin.hpp>

struct AveragePrecision {
  static constexpr kith::About about{.name = "ap",
                                     .summary = "average precision: the area under the precision-recall curve",
                                     .formula = "the mean, over test edges, of the precision at the end of its tie",
                                     .source = "as scikit-learn's average_precision_score"};

  static double measure(const kith::Ranking& ranking, kith::Point /*point*/) {
    const auto term = [](kith::Tie tie) { return tie.hits * (tie.hits_above + tie.hits) / (tie.start() + tie.size()); };
    return ranking.sum(term) / ranking.positives();
  }
};

KITH_EXPORT(AveragePrecision)
