#include "rank_counter.hpp"

#include <kith/detail/batches.hpp>

#include <numeric>

namespace kith {

RankCounter::RankCounter(const PreparedIndex& index, Graph test, const Twins& twins,
                         std::span<const std::optional<Thresholds>> thresholds)
    : RowScanner(index, test),
      twins_(twins),
      delivered_(index.reach().groups().size(), ClassPairs(index.reach().class_count())),
      in_class_(index.reach().class_count()) {
  tallies_.reserve(thresholds.size());
  for (const std::optional<Thresholds>& of_point : thresholds) tallies_.emplace_back(*of_point, index.vector_bits());
}

void RankCounter::open(const kith_block& block) {
  is_plain_ = block.source_count == 1 && !twins_.any();
  if (!is_plain_) find_weights(block);
  find_dropped(block);
  is_plain_ ? count_plain_row(block) : count_weighted(block);
}

void RankCounter::find_weights(const kith_block& block) {
  const auto weight = [weights = twins_.any() ? twins_.weights.data() : nullptr](Node x) {
    return weights == nullptr ? 1 : weights[x];
  };
  for (unsigned lane = 0; lane < block.source_count; ++lane)
    source_weights_[lane] = weight(source(block.first_source + lane));
  grow(target_weights_, block.target_count + runs_slack);
  std::transform(block.targets, block.targets + block.target_count, target_weights_.begin(), weight);
}

void RankCounter::find_dropped(const kith_block& block) {
  const unsigned in_block = ((1U << block.source_count) - 1) << block.first_source;
  const std::span<const Node> targets(block.targets, block.target_count);
  grow(flagged_, targets.size() + runs_slack);
  dropped_ = {flagged_.data(), places_ruled_out(targets, in_block, flagged_.data())};
  if (is_plain_) return;
  dropped_store_.clear();
  dropped_weights_.clear();
  for (const std::uint32_t t : dropped_) {
    for (unsigned left = (ruled_out(targets[t]) & in_block) >> block.first_source; left != 0; left &= left - 1) {
      const auto lane = static_cast<unsigned>(std::countr_zero(left));
      dropped_store_.push_back(t * block.source_count + lane);
      dropped_weights_.push_back(target_weights_[t] * source_weights_[lane]);
    }
  }
  dropped_ = dropped_store_;
}

void RankCounter::count_plain_row(const kith_block& block) {
  std::uint64_t* const row = delivered_[block.group].row(reach().class_of(source(block.first_source)));
  if (!reach().has_classes()) {
    row[0] += block.target_count - dropped_.size();
    return;
  }
  in_batches(
      block.target_count, [&](std::size_t t) { return reach().class_of(block.targets[t]); },
      [row](std::size_t /*t*/, unsigned node_class) { ++row[node_class]; });
  for (const std::uint32_t t : dropped_) --row[reach().class_of(block.targets[t])];
}

void RankCounter::count_weighted(const kith_block& block) {
  ClassPairs& delivered = delivered_[block.group];
  const std::span<const std::int32_t> weights(target_weights_.data(), block.target_count);
  const auto row_of = [&](unsigned lane) { return delivered.row(reach().class_of(source(block.first_source + lane))); };
  const auto times = [&](std::int64_t weight, unsigned lane) {
    return static_cast<std::uint64_t>(weight * source_weights_[lane]);
  };
  if (!reach().has_classes()) {
    const std::int64_t all = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
    for (unsigned lane = 0; lane < block.source_count; ++lane) row_of(lane)[0] += times(all, lane);
  } else if (block.source_count == 1) {
    std::uint64_t* const row = row_of(0);
    for (std::size_t t = 0; t < weights.size(); ++t) row[reach().class_of(block.targets[t])] += times(weights[t], 0);
  } else {
    for (std::size_t t = 0; t < weights.size(); ++t) {
      const unsigned node_class = reach().class_of(block.targets[t]);
      if (in_class_[node_class] == 0) classes_present_.push_back(node_class);
      in_class_[node_class] += static_cast<std::uint32_t>(weights[t]);
    }
    for (unsigned lane = 0; lane < block.source_count; ++lane) {
      std::uint64_t* const row = row_of(lane);
      for (const unsigned present : classes_present_) row[present] += times(in_class_[present], lane);
    }
    for (const unsigned present : classes_present_) in_class_[present] = 0;
    classes_present_.clear();
  }
  for (std::size_t i = 0; i < dropped_.size(); ++i) {
    const auto [x, y] = pair_at(block, dropped_[i]);
    delivered.row(reach().class_of(x))[reach().class_of(y)] -= static_cast<std::uint64_t>(dropped_weights_[i]);
  }
}

Pair RankCounter::pair_at(const kith_block& block, std::size_t place) const {
  const auto narrow = static_cast<std::uint32_t>(place);
  return {source(block.first_source + narrow % block.source_count), block.targets[narrow / block.source_count]};
}

void RankCounter::put(const kith_block& block, unsigned point, const double* scores) {
  const std::span<const double> all(scores, block.target_count * block.source_count);
  Tally& tally = tallies_[point];
  const bool all_finite =
      is_plain_
          ? tally.add_all(all)
          : tally.add_block(
                {scores, {target_weights_.data(), block.target_count}, {source_weights_.data(), block.source_count}});
  for (std::size_t i = 0; i < dropped_.size(); ++i) tally.remove(all[dropped_[i]], is_plain_ ? 1 : dropped_weights_[i]);
  if (all_finite) return;
  for (std::size_t place = 0; place < all.size(); ++place) {
    if (std::isfinite(all[place]) || std::binary_search(dropped_.begin(), dropped_.end(), place)) continue;
    throw index().not_finite(all[place], pair_at(block, place));
  }
}

}  // namespace kith
