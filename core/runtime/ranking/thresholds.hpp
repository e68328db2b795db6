#pragma once

#include <kith/runtime/ranking.hpp>

#include "cell_grid.hpp"

namespace kith {

// The scores of the test edges, as bounds that sort any other score into a slot: between two levels, or tied with one.
// A score that is not finite has some slot too, always the same.
class Thresholds {
 public:
  // `expected` is about how many scores will be looked up, which decides how large a table pays.
  Thresholds(std::span<const double> positives, std::uint64_t expected);

  std::size_t slots() const { return bounds_.size() - padding + 1; }

  // The number of bounds at or below the score.
  std::uint32_t slot(double score) const {
    const std::uint32_t sliver = sliver_of(score);
    const std::uint32_t slot = past_two(score, first_slot_in_sliver_[sliver]);
    if (!(score >= bounds_[slot])) [[likely]]
      return slot;
    return static_cast<std::uint32_t>(
        std::upper_bound(&bounds_[slot], &bounds_[first_slot_in_sliver_[sliver + 1]], score) - bounds_.data());
  }

  // For each score, twice the first slot of its cell, plus 1 if its own may be higher. Both lists have room for 16
  // more.
  void find_first_slots(std::span<const double> scores, unsigned vector_bits, std::uint32_t* found) const {
    grid_.look_up(scores, cells_.data(), vector_bits, found);
  }
  // Raises each score's slot, from the first of its cell, to its own.
  void settle(std::span<const double> scores, unsigned vector_bits, std::uint32_t* slots) const;

  // `counts` has the number of non-edges in each slot.
  ExactRanking ranking(std::span<const std::uint64_t> counts) const;

 private:
  static constexpr std::size_t padding = 8;  // NaNs after the last bound, which no score reaches
  static constexpr std::uint32_t slivers_per_bound = 2;

  struct Level {
    double score;
    std::uint64_t hits;
    std::uint32_t first_tied, first_above;  // slots
  };

  // Few cells hold more than one level, which has two bounds.
  std::uint32_t past_two(double score, std::uint32_t slot) const {
    return slot + static_cast<std::uint32_t>(score >= bounds_[slot]) +
           static_cast<std::uint32_t>(score >= bounds_[slot + 1]);
  }
  void settle_wide(std::span<const double> scores, std::uint32_t* slots) const;

  // Where levels crowd, a cell is cut into slivers: a few for each of its bounds.
  std::uint32_t sliver_of(double score) const {
    const std::uint32_t cell = grid_.cell(score);
    const std::uint32_t first = cells_[cell] / 2;
    const std::uint64_t slivers = slivers_per_bound * (cells_[cell + 1] / 2 - first);
    return slivers_per_bound * first + static_cast<std::uint32_t>(slivers * grid_.depth(score) >> 32U);
  }

  void find_levels(std::span<const double> positives);
  void merge_bounds();
  void lay_grid(std::uint64_t expected);

  std::vector<Level> levels_;  // best first
  Buffer<double> bounds_;      // ascending, and then NaNs
  CellGrid grid_;
  Buffer<std::uint32_t> cells_;  // as find_first_slots gives them; then their end, and the same for zero
  Buffer<std::uint32_t> first_slot_in_sliver_;
};

}  // namespace kith
