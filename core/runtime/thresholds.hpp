#pragma once

#include <kith/runtime/ranking.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kith {

// Cuts the line of scores into cells by the top bits of a double: sign, exponent and as much mantissa as fits.
struct CellGrid {
  std::int32_t base = 0;   // the magnitude at which the cell of the smallest scores begins
  std::int32_t shift = 0;  // low bits to ignore
  std::int32_t steps = 0;  // cells above the middle one; the last holds all greater scores, and NaN
  std::int32_t middle = 0;

  static std::int32_t top_bits(double score) {
    return static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(score) >> 32U);
  }
  // Never falls as the score rises.
  std::uint32_t cell(double score) const {
    const std::int32_t top = top_bits(score);
    const std::int32_t step = std::min(std::max((top & INT32_MAX) - base, 0) >> shift, steps);
    const std::int32_t sign = top >> 31;  // 0 or -1
    return static_cast<std::uint32_t>(std::max(middle + (step ^ sign) - sign, 0));
  }
  // How far into its cell a score lies, in 2^32 parts. It too never falls; in a cell with no end, it is 0.
  std::uint32_t depth(double score, std::uint32_t cell) const {
    if (cell == 0 || cell == static_cast<std::uint32_t>(middle) || cell + 1 == cells()) return 0;
    const std::uint64_t above_base =
        std::bit_cast<std::uint64_t>(std::abs(score)) - (static_cast<std::uint64_t>(base) << 32U);
    const auto part = static_cast<std::uint32_t>(above_base >> static_cast<unsigned>(shift));
    return score < 0 ? ~part : part;
  }
  std::uint32_t cells() const { return static_cast<std::uint32_t>(middle + steps + 1); }
};

// The scores of the test edges, as bounds that sort any other score into a slot: between two levels, or tied with one.
// Slot 0 is for scores that are not finite.
class Thresholds {
 public:
  // `expected` is about how many scores will be looked up, which decides how large a table pays.
  Thresholds(std::span<const double> positives, std::uint64_t expected);

  const CellGrid& grid() const { return grid_; }
  std::size_t slots() const { return bounds_.size() - padding + 1; }

  std::uint32_t slot(double score) const { return slot(score, grid_.cell(score)); }
  std::uint32_t slot(double score, std::uint32_t cell) const {
    // Few cells hold more than one level, which has two bounds.
    std::uint32_t slot = past_two_bounds(score, first_slot_[cell]);
    if (score >= bounds_[slot]) [[unlikely]] {
      const std::uint32_t sliver = sliver_of(score, cell);
      slot = past_two_bounds(score, first_slot_in_sliver_[sliver]);
      const double* const end = bounds_.data() + first_slot_in_sliver_[sliver + 1];
      if (score >= bounds_[slot])
        slot = static_cast<std::uint32_t>(std::upper_bound(bounds_.data() + slot, end, score) - bounds_.data());
    }
    return std::isfinite(score) ? slot : 0;
  }

  // Whether every score of the cell is finite and has the slot first_slot(cell).
  bool is_settled(std::uint32_t cell) const {
    return first_slot_[cell] == first_slot_[cell + 1] && cell != 0 && cell + 1 != grid_.cells();
  }
  std::uint32_t first_slot(std::uint32_t cell) const { return first_slot_[cell]; }

  // `counts` has the number of non-edges in each slot.
  ExactRanking ranking(std::span<const std::uint64_t> counts) const;

 private:
  static constexpr std::size_t padding = 3;  // NaNs after the last bound, which no score reaches

  static constexpr std::uint32_t slivers_per_bound = 2;

  struct Level {
    double score;
    std::uint64_t hits;
    std::uint32_t first_tied, first_above;  // slots
  };

  std::uint32_t past_two_bounds(double score, std::uint32_t slot) const {
    return slot + static_cast<std::uint32_t>(score >= bounds_[slot]) +
           static_cast<std::uint32_t>(score >= bounds_[slot + 1]);
  }
  // Where levels crowd, a cell is cut into slivers: a few for each of its bounds.
  std::uint32_t sliver_of(double score, std::uint32_t cell) const {
    const std::uint64_t slivers = slivers_per_bound * (first_slot_[cell + 1] - first_slot_[cell]);
    return slivers_per_bound * first_slot_[cell] +
           static_cast<std::uint32_t>(slivers * grid_.depth(score, cell) >> 32U);
  }

  void find_levels(std::span<const double> positives);
  void merge_bounds();
  void lay_grid(std::uint64_t expected);

  std::vector<Level> levels_;  // best first
  Buffer<double> bounds_;      // ascending; a score's slot is the number of bounds at or below it
  CellGrid grid_;
  Buffer<std::uint32_t> first_slot_, first_slot_in_sliver_;
};

}  // namespace kith
