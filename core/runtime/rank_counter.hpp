#pragma once

#include "class_pairs.hpp"
#include "row_scanner.hpp"
#include "tally.hpp"

namespace kith {

// Counts the non-edges in the rows that one thread scans: their scores for each point, and their classes for each
// group. Whole blocks are counted, and then the few pairs that are no candidates are taken out again.
class RankCounter : public RowScanner {
 public:
  RankCounter(const PreparedIndex& index, Graph test, std::span<const std::optional<Thresholds>> thresholds);

  Tally& tally(unsigned point) { return tallies_[point]; }
  const ClassPairs& delivered(unsigned group) const { return delivered_[group]; }

 private:
  void open(const kith_block& block) override;
  void put(const kith_block& block, unsigned point, const double* scores) override;

  void find_dropped(const kith_block& block);
  void count_classes(const kith_block& block);
  Pair pair_at(const kith_block& block, std::size_t place) const;

  std::vector<Tally> tallies_;
  std::vector<ClassPairs> delivered_;
  Buffer<std::uint32_t> dropped_store_, flags_, flagged_;
  std::span<const std::uint32_t> dropped_;  // the places in the open block that are no candidates, ascending
  std::vector<std::uint32_t> in_class_, classes_present_;
};

}  // namespace kith
