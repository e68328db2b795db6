#include "tally.hpp"

#include <kith/sdk/batches.hpp>

#include <array>
#include <utility>

namespace kith {
namespace {

// A batch is counted once it has this many runs, and so has fewer than twice as many.
constexpr std::size_t piece = 512;
using Batch = std::array<std::uint32_t, 2 * piece + runs_slack>;

}  // namespace

Tally::Tally(const Thresholds& thresholds, unsigned vector_bits)
    : thresholds_(thresholds),
      vector_bits_(vector_bits),
      counts_(thresholds.slots(), 0),
      scores_(Batch().size()),
      times_(scores_.size()) {}

bool Tally::add_all(std::span<const double> scores, bool is_tile) {
  bool all_finite = true;
  while (!scores.empty()) {
    const std::span<const double> part = scores.first(std::min(piece, scores.size()));
    scores = scores.subspan(part.size());
    in_cells_ += part.size();
    Runs runs{scores_.data(), times_.data(), waiting_};
    is_tile ? append_tile_runs(part, vector_bits_, runs) : append_runs(part, vector_bits_, runs);
    all_finite &= runs.all_finite;
    waiting_ = runs.count;
    if (waiting_ >= piece) flush();
  }
  return all_finite;
}

void Tally::remove(std::span<const double> scores, std::span<const std::uint32_t> places) {
  for (const std::uint32_t place : places) {
    scores_[waiting_] = scores[place];
    times_[waiting_] = -1;
    if (++waiting_ >= piece) flush();
  }
}

// The loops here have no branch that depends on a score, since none could be predicted.
void Tally::flush() {
  if (cells_.empty() || in_cells_ >= 1U << 28U) reset_cells();
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init)
  Batch cell_of;
  Batch found;
  Batch unsettled;
  Batch slots;  // twice the slot, and odd if it may be higher
  Batch crowded;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  const double* const scores = scores_.data();
  const std::int32_t* const times = times_.data();
  const std::size_t count = std::exchange(waiting_, 0);
  thresholds_.grid().find_cells({scores, count}, vector_bits_, cell_of.data());
  in_batches(
      count, [&](std::size_t i) { return cell_of[i]; },
      [&found, times, cells = cells_.data()](std::size_t i, std::uint32_t cell) {
        const std::uint32_t before = found[i] = cells[cell];
        cells[cell] = before + (2 * static_cast<std::uint32_t>(times[i]) & (before % 2 - 1));
      });

  const std::size_t left = places_of_odd({found.data(), count}, vector_bits_, unsettled.data());
  const double* const bounds = thresholds_.bounds();
  for (std::size_t i = 0; i < left; ++i) {
    const double score = scores[unsettled[i]];
    const std::uint32_t slot = Thresholds::past_two(bounds, score, found[unsettled[i]] / 2);
    slots[i] = 2 * slot + static_cast<std::uint32_t>(score >= bounds[slot]);
  }
  for (const std::uint32_t i :
       std::span(crowded).first(places_of_odd({slots.data(), left}, vector_bits_, crowded.data()))) {
    slots[i] = 2 * thresholds_.slot(scores[unsettled[i]], cell_of[unsettled[i]]);
  }
  in_batches(
      left, [&](std::size_t i) { return slots[i] / 2; },
      [&unsettled, times, counts = counts_.data()](std::size_t i, std::uint32_t slot) {
        counts[slot] += static_cast<std::uint64_t>(times[unsettled[i]]);
      });
}

void Tally::reset_cells() {
  empty_cells();
  const std::uint32_t zeros = thresholds_.grid().cells();
  cells_.resize(zeros + 1);
  for (std::uint32_t cell = 0; cell < zeros; ++cell)
    cells_[cell] = thresholds_.is_settled(cell) ? 0 : 2 * thresholds_.first_slot(cell) + 1;
  cells_[zeros] = 0;
}

void Tally::empty_cells() {
  if (cells_.empty()) return;
  const auto count_of = [](std::uint32_t cell) {
    return static_cast<std::uint64_t>(static_cast<std::int32_t>(cell) / 2);
  };
  add(0, count_of(cells_.back()));
  for (std::uint32_t cell = 0; cell + 1 < cells_.size(); ++cell) {
    if (cells_[cell] != 0 && cells_[cell] % 2 == 0) counts_[thresholds_.first_slot(cell)] += count_of(cells_[cell]);
  }
  cells_.clear();
  in_cells_ = 0;
}

void Tally::merge(Tally& other) {
  if (other.waiting_ > 0) other.flush();
  other.empty_cells();
  for (std::size_t slot = 0; slot < counts_.size(); ++slot) counts_[slot] += other.counts_[slot];
}

ExactRanking Tally::ranking() {
  if (waiting_ > 0) flush();
  empty_cells();
  return thresholds_.ranking(counts_);
}

}  // namespace kith
