#include "tally.hpp"

#include <utility>

namespace kith {
namespace {

void add_to_slots(std::uint64_t* __restrict counts, const std::uint32_t* slots, const std::uint32_t* times,
                  std::size_t count) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) counts[slots[i]] += static_cast<std::int32_t>(times[i]);
}

}  // namespace

Tally::Tally(const Thresholds& thresholds, Simd simd)
    : thresholds_(thresholds), simd_(simd), counts_(thresholds.slots(), 0), new_(2 * piece), unsettled_(3 * piece) {}

bool Tally::add_all(std::span<const double> scores) {
  bool all_finite = true;
  while (!scores.empty()) {
    const std::span<const double> part = scores.first(std::min(piece, scores.size()));
    scores = scores.subspan(part.size());
    all_finite &= append_runs(part, simd_, new_);
    if (new_.size >= piece) count_settled();
  }
  return all_finite;
}

bool Tally::add_block(WeightedBlock block) {
  const std::size_t width = block.columns.size();
  const std::size_t rows = width == 1 ? piece : piece / KITH_MAX_SOURCES;
  bool all_finite = true;
  for (std::size_t first = 0; first < block.rows.size(); first += rows) {
    const auto some = block.rows.subspan(first, std::min(rows, block.rows.size() - first));
    all_finite &= append_runs({block.scores + first * width, some, block.columns}, simd_, new_);
    if (new_.size >= piece) count_settled();
  }
  return all_finite;
}

void Tally::count_settled() {
  thresholds_.find_first_slots({new_.scores.data(), new_.size}, simd_, new_.slots.data());
  move_unsettled(new_, simd_, unsettled_);
  add_to_slots(counts_.data(), new_.slots.data(), new_.times.data(), std::exchange(new_.size, 0));
  if (unsettled_.size >= piece) count_unsettled();
}

void Tally::count_unsettled() {
  const std::size_t count = std::exchange(unsettled_.size, 0);
  thresholds_.settle({unsettled_.scores.data(), count}, simd_, unsettled_.slots.data());
  add_to_slots(counts_.data(), unsettled_.slots.data(), unsettled_.times.data(), count);
}

void Tally::count_waiting() {
  count_settled();
  count_unsettled();
}

void Tally::merge(Tally& other) {
  other.count_waiting();
  for (std::size_t slot = 0; slot < counts_.size(); ++slot) counts_[slot] += other.counts_[slot];
}

ExactRanking Tally::ranking() {
  count_waiting();
  return thresholds_.ranking(counts_);
}

}  // namespace kith
