#pragma once

#include "class_pairs.hpp"
#include "scoring/row_scanner.hpp"
#include "tally.hpp"
#include "twins.hpp"

namespace kith {

// Counts the non-edges in the rows that one thread scans: their scores for each point, and their classes for each
// group. Whole blocks are counted, and then the few pairs that are no candidates are taken out again.
class RankCounter : public RowScanner {
 public:
  RankCounter(const PreparedIndex& index, Graph test, const Twins& twins,
              std::span<const std::optional<Thresholds>> thresholds);

  Tally& tally(unsigned point) { return tallies_[point]; }
  const ClassPairs& delivered(unsigned group) const { return delivered_[group]; }

 private:
  void open(const kith_block& block) override;
  void put(const kith_block& block, unsigned point, const double* scores) override;

  void find_weights(const kith_block& block);
  void find_dropped(const kith_block& block);
  void count_plain_row(const kith_block& block);
  void count_weighted(const kith_block& block);
  Pair pair_at(const kith_block& block, std::size_t place) const;

  const Twins& twins_;
  std::vector<Tally> tallies_;
  std::vector<ClassPairs> delivered_;

  // Of the open block. A plain one is a row in which each pair counts once.
  bool is_plain_ = false;
  Buffer<std::int32_t> target_weights_;
  std::array<std::int32_t, KITH_MAX_SOURCES> source_weights_{};
  std::span<const std::uint32_t> dropped_;  // its places that are no candidates, ascending
  Buffer<std::int32_t> dropped_weights_;

  Buffer<std::uint32_t> dropped_store_, flagged_;
  std::vector<std::uint32_t> in_class_, classes_present_;
};

}  // namespace kith
