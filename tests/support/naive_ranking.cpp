#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracles.hpp"

namespace kith::test {

ExactRanking naive_ranking(std::vector<double> positives, const std::vector<double>& negatives) {
  std::sort(positives.begin(), positives.end(), std::greater<>());
  ExactRanking ranking{positives.size(), negatives.size(), {}};
  for (std::size_t i = 0; i < positives.size(); ++i) {
    const double score = positives[i];
    const double slack = 1e-12 * std::abs(score);
    if (i == 0 || positives[i - 1] - score > slack) {
      kith_level& level = ranking.levels.emplace_back(kith_level{score, 0, 0, 0});
      for (const double other : negatives) {
        level.above += other > score + slack ? 1 : 0;
        level.tied += other <= score + slack && other >= score - slack ? 1 : 0;
      }
    }
    ++ranking.levels.back().hits;
  }
  return ranking;
}

std::string counts_of(const ExactRanking& ranking) {
  std::string text = fmt::format("{} against {}:", ranking.positives, ranking.negatives);
  for (const kith_level& level : ranking.levels) text += fmt::format(" {}/{}/{}", level.hits, level.above, level.tied);
  return text;
}

}  // namespace kith::test
