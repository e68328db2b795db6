#include "thresholds.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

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
  add(Limits::lowest());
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
  std::int32_t least = INT32_MAX;
  std::int32_t most = 0;
  for (const Level& level : levels_) {
    const std::int32_t magnitude = CellGrid::top_bits(level.score) & INT32_MAX;
    if (level.score != 0) least = std::min(least, magnitude);
    most = std::max(most, magnitude);
  }
  least = std::min(least, most);
  // Many cells for each level leave most cells settled, as long as the table stays in the cache.
  const std::uint64_t levels = levels_.size();
  const std::uint64_t cached = std::min({64 * levels, expected / 16, std::max<std::uint64_t>(16 * levels, 1U << 16U)});
  const std::uint64_t wanted = std::max<std::uint64_t>({std::min<std::uint64_t>(cached, 1U << 20U), 4 * levels, 1024});
  grid_.shift = static_cast<std::int32_t>(std::bit_width(static_cast<std::uint64_t>(most - least) / wanted));
  // Spare cells at both ends keep the bounds of the outermost levels out of the cells that have no end.
  grid_.base = std::max(least - (2 << grid_.shift), 0);
  grid_.steps =
      std::min(((most - grid_.base) >> grid_.shift) + 2, (CellGrid::top_bits(HUGE_VAL) - grid_.base) >> grid_.shift);
  grid_.middle = levels_.back().score < 0 ? grid_.steps : 1;

  first_slot_.assign(grid_.cells() + 1, 0);
  for (const double bound : std::span(bounds_).first(bounds_.size() - padding)) ++first_slot_[grid_.cell(bound) + 1];
  std::partial_sum(first_slot_.begin(), first_slot_.end(), first_slot_.begin());

  first_slot_in_sliver_.assign(slivers_per_bound * bounds_.size(), 0);
  for (const double bound : std::span(bounds_).first(bounds_.size() - padding))
    ++first_slot_in_sliver_[sliver_of(bound, grid_.cell(bound)) + 1];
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
