#include "rank_counter.hpp"

#include <kith/sdk/batches.hpp>

namespace kith {

RankCounter::RankCounter(const PreparedIndex& index, Graph test, std::span<const std::optional<Thresholds>> thresholds)
    : RowScanner(index, test),
      delivered_(index.groups().size(), ClassPairs(index.class_count())),
      in_class_(index.class_count()) {
  tallies_.reserve(thresholds.size());
  for (const std::optional<Thresholds>& of_point : thresholds)
    tallies_.emplace_back(*of_point, index.resources().vector_bits);
}

void RankCounter::open(const kith_block& block) {
  find_dropped(block);
  if (index().has_classes()) return count_classes(block);
  delivered_[block.group].row(0)[0] += block.target_count * block.source_count - dropped_.size();
}

void RankCounter::find_dropped(const kith_block& block) {
  const unsigned lanes = ((1U << block.source_count) - 1) << block.first_source;
  const std::span<const Node> targets(block.targets, block.target_count);
  grow(flagged_, targets.size() + runs_slack);
  grow(flags_, targets.size());
  flag_ruled_out(targets, lanes, flags_.data());
  const std::span<const std::uint32_t> flagged(
      flagged_.data(),
      places_of_odd({flags_.data(), targets.size()}, index().resources().vector_bits, flagged_.data()));
  if (block.source_count == 1) {
    dropped_ = flagged;
    return;
  }
  dropped_store_.clear();
  for (const std::uint32_t t : flagged) {
    for (unsigned left = (ruled_out(targets[t]) & lanes) >> block.first_source; left != 0; left &= left - 1) {
      dropped_store_.push_back(t * block.source_count + static_cast<unsigned>(std::countr_zero(left)));
    }
  }
  dropped_ = dropped_store_;
}

void RankCounter::count_classes(const kith_block& block) {
  ClassPairs& delivered = delivered_[block.group];
  const std::span<const Node> targets(block.targets, block.target_count);
  const auto row_of = [&](unsigned lane) { return delivered.row(index().class_of(source(block.first_source + lane))); };
  if (block.source_count == 1) {
    std::uint64_t* const row = row_of(0);
    in_batches(
        targets.size(), [&](std::size_t t) { return index().class_of(targets[t]); },
        [row](std::size_t /*t*/, unsigned node_class) { ++row[node_class]; });
  } else {
    for (const Node y : targets) {
      if (in_class_[index().class_of(y)]++ == 0) classes_present_.push_back(index().class_of(y));
    }
    for (unsigned lane = 0; lane < block.source_count; ++lane) {
      std::uint64_t* const row = row_of(lane);
      for (const unsigned present : classes_present_) row[present] += in_class_[present];
    }
    for (const unsigned present : classes_present_) in_class_[present] = 0;
    classes_present_.clear();
  }
  for (const std::size_t place : dropped_) {
    const auto [x, y] = pair_at(block, place);
    --delivered.row(index().class_of(x))[index().class_of(y)];
  }
}

Pair RankCounter::pair_at(const kith_block& block, std::size_t place) const {
  return {source(block.first_source + static_cast<unsigned>(place % block.source_count)),
          block.targets[place / block.source_count]};
}

void RankCounter::put(const kith_block& block, unsigned point, const double* scores) {
  const std::span<const double> all(scores, block.target_count * block.source_count);
  Tally& tally = tallies_[point];
  const bool all_finite = tally.add_all(all, block.source_count == KITH_MAX_SOURCES);
  tally.remove(all, dropped_);
  if (all_finite) return;
  for (std::size_t place = 0; place < all.size(); ++place) {
    if (std::isfinite(all[place]) || std::binary_search(dropped_.begin(), dropped_.end(), place)) continue;
    throw index().not_finite(all[place], pair_at(block, place));
  }
}

}  // namespace kith
