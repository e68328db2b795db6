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
    const std::uint32_t subcell = subcell_of(score);
    std::uint32_t slot = first_slot_in_subcell_[subcell];
    slot += OneLane::count_reached(score, &bounds_[slot]);  // few hold more than one level, which has two bounds
    if (!(score >= bounds_[slot])) [[likely]]
      return slot;
    return static_cast<std::uint32_t>(
        std::upper_bound(&bounds_[slot], &bounds_[first_slot_in_subcell_[subcell + 1]], score) - bounds_.data());
  }

  // For each score, twice the first slot of its cell, plus 1 if its own may be higher. Both lists have space for 16
  // more.
  void find_first_slots(std::span<const double> scores, Simd simd, std::uint32_t* found) const {
    grid_.look_up(scores, cells_.data(), simd, found);
  }
  // Raises each score's slot, from the first of its cell, to its own.
  void settle(std::span<const double> scores, Simd simd, std::uint32_t* slots) const;

  // `counts` has the number of non-edges in each slot.
  ExactRanking ranking(std::span<const std::uint64_t> counts) const;

 private:
  static constexpr std::size_t padding = 8;  // NaNs after the last bound, which no score reaches
  static constexpr std::uint32_t subcells_per_bound = 2;

  struct Level {
    double score;
    std::uint64_t hits;
    std::uint32_t first_tied, first_above;  // slots
  };

  // Where levels crowd, a cell is cut into subcells: a few for each of its bounds.
  std::uint32_t subcell_of(double score) const {
    const std::uint32_t cell = grid_.cell(score);
    const std::uint32_t first = cells_[cell] / 2;
    const std::uint64_t subcells = subcells_per_bound * (cells_[cell + 1] / 2 - first);
    return subcells_per_bound * first + static_cast<std::uint32_t>(subcells * grid_.depth(score) >> 32U);
  }

  void find_levels(std::span<const double> positives);
  void merge_bounds();
  void lay_grid(std::uint64_t expected);

  std::vector<Level> levels_;  // best first
  Buffer<double> bounds_;      // ascending, and then NaNs
  CellGrid grid_;
  Buffer<std::uint32_t> cells_;  // as find_first_slots gives them; then their end, and the same for zero
  Buffer<std::uint32_t> first_slot_in_subcell_;
};

}  // namespace kith
