#pragma once

#include "runs.hpp"
#include "thresholds.hpp"

namespace kith {

// Counts scores into the slots of some Thresholds, a batch at a time. Counts wrap, so a score that was added can be
// taken out again.
class Tally {
 public:
  Tally(const Thresholds& thresholds, Simd simd);

  void add(double score, std::uint64_t times) { counts_[thresholds_.slot(score)] += times; }
  // These two return whether all are finite.
  bool add_all(std::span<const double> scores);
  bool add_block(WeightedBlock block);
  void remove(double score, std::int32_t times) {
    new_.append(score, -times);
    if (new_.size >= piece) count_settled();
  }

  void merge(Tally& other);
  // Of a tally that has only been merged into.
  std::span<std::uint64_t> counts() { return counts_; }
  ExactRanking ranking();

 private:
  // A queue is counted once it has this many runs.
  static constexpr std::size_t piece = 512;

  void count_settled();
  void count_unsettled();
  void count_waiting();

  const Thresholds& thresholds_;
  Simd simd_;
  Buffer<std::uint64_t> counts_;

  // Runs wait in two queues, so that each loop is long enough for its cache misses to overlap. Most are counted from
  // the first, by their cell alone; the others move on to the second, and are compared with bounds.
  RunQueue new_, unsettled_;
};

}  // namespace kith
