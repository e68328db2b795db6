#pragma once

#include "runs.hpp"
#include "thresholds.hpp"

namespace kith {

// Counts scores into the slots of some Thresholds, a batch at a time. Counts wrap, so a score that was added can be
// taken out again.
class Tally {
 public:
  Tally(const Thresholds& thresholds, unsigned vector_bits);

  void add(double score, std::uint64_t times) { counts_[thresholds_.slot(score)] += times; }
  // With `is_tile`, they are rows of KITH_MAX_SOURCES. Returns whether all are finite.
  bool add_all(std::span<const double> scores, bool is_tile = false);
  void remove(std::span<const double> scores, std::span<const std::uint32_t> places);

  void merge(Tally& other);
  // Of a tally that has only been merged into.
  std::span<std::uint64_t> counts() { return counts_; }
  ExactRanking ranking();

 private:
  void flush();
  void reset_cells();
  void empty_cells();

  const Thresholds& thresholds_;
  unsigned vector_bits_;
  Buffer<std::uint64_t> counts_;

  Buffer<double> scores_;  // runs that wait to be counted
  Buffer<std::int32_t> times_;
  std::size_t waiting_ = 0;

  // Most scores are only counted by cell, and never compared with a bound. A settled cell holds twice its count, and
  // any other twice its first slot plus 1. One more cell counts the exact zeros.
  Buffer<std::uint32_t> cells_;
  std::uint64_t in_cells_ = 0;
};

}  // namespace kith
