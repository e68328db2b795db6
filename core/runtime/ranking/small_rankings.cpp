#include <kith/detail/costs.hpp>
#include <kith/detail/simd.hpp>
#include <kith/runtime/small_rankings.hpp>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <numeric>

namespace kith {
namespace {

// The scores that tie with a level.
struct TieRange {
  explicit TieRange(double score)
      : low(score - tie_tolerance * std::abs(score)), high(score + tie_tolerance * std::abs(score)) {}
  double low, high;
};

void count_by_comparing(std::span<const double> scores, kith_level& level, Simd simd) {
  with_vectors(simd, [scores, range = TieRange(level.score), &level](auto /*width*/) {
    std::uint64_t above = 0;
    std::uint64_t reaching = 0;
    for (const double score : scores) {
      above += score > range.high ? 1 : 0;
      reaching += score >= range.low ? 1 : 0;
    }
    level.above = above;
    level.tied = reaching - above;
  });
}

void count_by_searching(std::span<const double> sorted, kith_level& level) {
  const TieRange range(level.score);
  const auto first_above = std::ranges::upper_bound(sorted, range.high);
  level.above = static_cast<std::uint64_t>(sorted.end() - first_above);
  level.tied = static_cast<std::uint64_t>(first_above - std::ranges::lower_bound(sorted, range.low));
}

}  // namespace

SmallRankings::SmallRankings(std::span<const std::uint64_t> positives)
    : starts_(positives.size() + 1), negatives_(positives.size()) {
  std::partial_sum(positives.begin(), positives.end(), starts_.begin() + 1);
  levels_.resize(starts_.back());
}

kith_ranking SmallRankings::operator[](std::size_t ranking) const {
  const std::span<const kith_level> places(levels_.data() + starts_[ranking], levels_.data() + starts_[ranking + 1]);
  const auto used = std::ranges::find(places, 0U, &kith_level::hits) - places.begin();
  return {sizeof(kith_ranking), places.size(), negatives_[ranking], static_cast<std::uint64_t>(used), places.data()};
}

void SmallRankings::fill(std::size_t ranking, std::span<double> positives, std::span<double> listed,
                         std::span<const TiedScores> tied, std::uint64_t negatives, unsigned vector_bits) {
  negatives_[ranking] = negatives;
  std::ranges::sort(positives, std::greater<>());
  kith_level* const levels = &levels_[starts_[ranking]];
  std::size_t count = 0;
  for (std::size_t i = 0; i < positives.size(); ++i) {
    if (i == 0 || positives[i - 1] > TieRange(positives[i]).high) levels[count++].score = positives[i];
    ++levels[count - 1].hits;
  }
  const bool sorts = count > costs::most_compared_levels;
  if (sorts) boost::sort::pdqsort_branchless(listed.begin(), listed.end());
  for (kith_level& level : std::span(levels, count)) {
    sorts ? count_by_searching(listed, level) : count_by_comparing(listed, level, vector_bits);
    const TieRange range(level.score);
    for (const TiedScores some : tied) {
      if (some.score >= range.low) (some.score > range.high ? level.above : level.tied) += some.count;
    }
  }
}

void SmallRankings::merge(Executor& executor) {
  executor.sum(negatives_);
  executor.merge(std::span(levels_));
}

}  // namespace kith
