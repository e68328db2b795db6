#include "thresholds.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <cmath>
#include <limits>
#include <numeric>

namespace kith {

Thresholds::Thresholds(std::span<const double> positives, std::uint64_t expected) {
  find_levels(positives);
  merge_bounds();
  lay_grid(expected);
}

void Thresholds::find_levels(std::span<const double> positives) {
  Buffer<double> sorted(positives.size());
  std::copy(positives.begin(), positives.end(), sorted.begin());
  boost::sort::pdqsort_branchless(sorted.begin(), sorted.end(), std::greater<>());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i - 1] - sorted[i] > tie_tolerance * std::abs(sorted[i]))
      levels_.push_back({sorted[i], 0, 0, 0});
    ++levels_.back().hits;
  }
}

// The ranges that tie with two levels may overlap, so their lower and upper bounds are merged, and not interleaved.
void Thresholds::merge_bounds() {
  using Limits = std::numeric_limits<double>;
  const auto lower = [](double score) { return std::max(score - tie_tolerance * std::abs(score), Limits::lowest()); };
  const auto upper = [](double score) {
    return std::nextafter(score + tie_tolerance * std::abs(score), Limits::infinity());
  };
  const auto add = [this](double bound) {
    bounds_.push_back(bound);
    return static_cast<std::uint32_t>(bounds_.size());
  };
  bounds_.reserve(2 * levels_.size() + 1 + padding);
  auto opening = levels_.rbegin();
  for (auto closing = levels_.rbegin(); closing != levels_.rend(); ++closing) {
    const double end = upper(closing->score);
    for (; opening != levels_.rend() && lower(opening->score) < end; ++opening) {
      opening->first_tied = add(lower(opening->score));
    }
    closing->first_above = add(end);
  }
  bounds_.insert(bounds_.end(), padding, Limits::quiet_NaN());
}

void Thresholds::lay_grid(std::uint64_t expected) {
  std::vector<double> scores;
  scores.reserve(levels_.size());
  for (const Level& level : levels_) scores.push_back(level.score);
  // Many cells for each level leave most cells settled; more than this would not stay in the cache.
  const std::uint64_t affordable = std::min<std::uint64_t>(expected / 16, 1U << 21U) / levels_.size();
  grid_ = CellGrid(scores, static_cast<std::uint32_t>(std::clamp<std::uint64_t>(affordable, 2, 8)));

  const std::span<const double> real_bounds(bounds(), slots() - 1);
  first_slot_.assign(grid_.cells() + 1, 0);
  for (const double bound : real_bounds) ++first_slot_[grid_.cell(bound) + 1];
  std::partial_sum(first_slot_.begin(), first_slot_.end(), first_slot_.begin());
  first_slot_in_sliver_.assign(slivers_per_bound * bounds_.size(), 0);
  for (const double bound : real_bounds) ++first_slot_in_sliver_[sliver_of(bound, grid_.cell(bound)) + 1];
  std::partial_sum(first_slot_in_sliver_.begin(), first_slot_in_sliver_.end(), first_slot_in_sliver_.begin());
}

ExactRanking Thresholds::ranking(std::span<const std::uint64_t> counts) const {
  std::vector<std::uint64_t> from_slot(counts.size() + 1);
  std::partial_sum(counts.rbegin(), counts.rend(), from_slot.rbegin() + 1);
  ExactRanking ranking{.negatives = from_slot[0], .levels = {}};
  ranking.levels.reserve(levels_.size());
  for (const Level& level : levels_) {
    const std::uint64_t above = from_slot[level.first_above];
    ranking.levels.push_back({level.score, level.hits, above, from_slot[level.first_tied] - above});
    ranking.positives += level.hits;
  }
  return ranking;
}

}  // namespace kith
