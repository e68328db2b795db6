#include "thresholds.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <cmath>
#include <limits>
#include <numeric>

namespace kith {
namespace {

struct Repeated {
  double score = 0;
  std::uint64_t times = 0;
};

// Most indices give the same few scores again and again. A score may still be listed more than once.
std::vector<Repeated> gather_repeats(std::span<const double> scores) {
  const int bits = std::clamp(static_cast<int>(std::bit_width(scores.size())) - 3, 1, 15);
  std::vector<Repeated> listed(std::size_t{1} << bits);
  for (const double score : scores) {
    const std::size_t place = std::bit_cast<std::uint64_t>(score) * 0x9E3779B97F4A7C15U >> (64 - bits);
    if (listed[place].score != score) listed.push_back(std::exchange(listed[place], {score, 0}));
    ++listed[place].times;
  }
  std::erase_if(listed, [](Repeated it) { return it.times == 0; });
  return listed;
}

}  // namespace

Thresholds::Thresholds(std::span<const double> positives, std::uint64_t expected) {
  find_levels(positives);
  merge_bounds();
  lay_grid(expected);
}

void Thresholds::find_levels(std::span<const double> positives) {
  std::vector<Repeated> sorted = gather_repeats(positives);
  boost::sort::pdqsort_branchless(sorted.begin(), sorted.end(),
                                  [](Repeated a, Repeated b) { return a.score > b.score; });
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const double score = sorted[i].score;
    if (i == 0 || sorted[i - 1].score - score > tie_tolerance * std::abs(score)) levels_.push_back({score, 0, 0, 0});
    levels_.back().hits += sorted[i].times;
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

  const std::span<const double> real_bounds(bounds_.data(), slots() - 1);
  cells_.assign(grid_.cells() + 2, 0);
  for (const double bound : real_bounds) ++cells_[grid_.cell(bound)];
  std::uint32_t slot_so_far = 0;
  for (std::uint32_t& cell : cells_) {
    const std::uint32_t held = cell;
    cell = 2 * slot_so_far + (held > 0 ? 1 : 0);
    slot_so_far += held;
  }
  first_slot_in_subcell_.assign(subcells_per_bound * bounds_.size(), 0);
  for (const double bound : real_bounds) ++first_slot_in_subcell_[subcell_of(bound) + 1];
  std::partial_sum(first_slot_in_subcell_.begin(), first_slot_in_subcell_.end(), first_slot_in_subcell_.begin());
  cells_.back() = 2 * slot(0);
}

void Thresholds::settle(std::span<const double> scores, Simd simd, std::uint32_t* slots) const {
  with_lanes(simd, [=, this, bounds = bounds_.data()]<class L>(L) {
    // Few scores pass many bounds. More pass two, and so that branch waits for a loop of its own.
    constexpr bool passing_is_rare = L::bounds_at_once > 2;
    const std::size_t count = scores.size();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      const unsigned passed = L::count_reached(scores[i], bounds + slots[i]);
      slots[i] += passed;
      if (passing_is_rare && passed == L::bounds_at_once) [[unlikely]]
        slots[i] = slot(scores[i]);
    }
    for (std::size_t i = 0; !passing_is_rare && i < count; ++i) {
      if (scores[i] >= bounds[slots[i]]) slots[i] = slot(scores[i]);
    }
  });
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
