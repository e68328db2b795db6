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

  const CellGrid& grid() const { return grid_; }
  std::size_t slots() const { return bounds_.size() - padding + 1; }
  // Ascending, and then NaNs. A score's slot is the number of bounds at or below it.
  const double* bounds() const { return bounds_.data(); }

  // Few cells hold more than one level, which has two bounds.
  static std::uint32_t past_two(const double* bounds, double score, std::uint32_t slot) {
    return slot + static_cast<std::uint32_t>(score >= bounds[slot]) +
           static_cast<std::uint32_t>(score >= bounds[slot + 1]);
  }

  std::uint32_t slot(double score) const { return slot(score, grid_.cell(score)); }
  std::uint32_t slot(double score, std::uint32_t cell) const {
    const std::uint32_t sliver = sliver_of(score, cell);
    const std::uint32_t slot = past_two(bounds(), score, first_slot_in_sliver_[sliver]);
    if (!(score >= bounds_[slot])) [[likely]]
      return slot;
    return static_cast<std::uint32_t>(
        std::upper_bound(bounds() + slot, bounds() + first_slot_in_sliver_[sliver + 1], score) - bounds());
  }

  // Whether every score of the cell has the slot first_slot(cell).
  bool is_settled(std::uint32_t cell) const { return first_slot_[cell] == first_slot_[cell + 1]; }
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

  // Where levels crowd, a cell is cut into slivers: a few for each of its bounds.
  std::uint32_t sliver_of(double score, std::uint32_t cell) const {
    const std::uint64_t slivers = slivers_per_bound * (first_slot_[cell + 1] - first_slot_[cell]);
    return slivers_per_bound * first_slot_[cell] + static_cast<std::uint32_t>(slivers * grid_.depth(score) >> 32U);
  }

  void find_levels(std::span<const double> positives);
  void merge_bounds();
  void lay_grid(std::uint64_t expected);

  std::vector<Level> levels_;  // best first
  Buffer<double> bounds_;
  CellGrid grid_;
  Buffer<std::uint32_t> first_slot_, first_slot_in_sliver_;
};

}  // namespace kith
