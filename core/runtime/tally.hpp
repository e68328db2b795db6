#pragma once

#include "thresholds.hpp"

namespace kith {

// Counts scores into the slots of some Thresholds, and stores none of them. Counts wrap, so a score that was added
// can be taken out again.
class Tally {
 public:
  explicit Tally(const Thresholds& thresholds) : thresholds_(thresholds), counts_(thresholds.slots(), 0) {}

  void add(double score, std::uint64_t times) { counts_[thresholds_.slot(score)] += times; }
  void remove(double score) { --counts_[thresholds_.slot(score)]; }

  // For scores that vary, as in a tile: most scores are only counted by cell, and never compared with a bound.
  void add_many(std::span<const double> scores, unsigned vector_bits);
  // By runs or by cells, whichever a glance at the scores favours.
  void add_row(std::span<const double> scores, unsigned vector_bits);

  bool all_finite() const { return counts_[0] == 0; }
  void merge(Tally& other);
  // Of a tally that has only been merged into.
  std::span<std::uint64_t> counts() { return counts_; }
  ExactRanking ranking();

 private:
  // Where equal scores come in runs, as in a row of common neighbours: each run is looked up once.
  void add_runs(std::span<const double> scores);
  template <class SlotOf, class TimesOf>
  void add_each(std::size_t count, const SlotOf& slot_of, const TimesOf& times_of);
  void reset_cells();
  void empty_cells();

  const Thresholds& thresholds_;
  Buffer<std::uint64_t> counts_;
  // A count for each cell, and one more for exact zeros. The top bit marks the cells that are not settled.
  Buffer<std::uint32_t> cells_;
  std::uint32_t in_cells_ = 0;
};

}  // namespace kith
