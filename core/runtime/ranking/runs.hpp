// Equal scores often come together, and then are counted together.
#pragma once

#include <kith/detail/simd.hpp>
#include <kith/sdk/buffer.hpp>

#include <span>

namespace kith {

// Space for this many more than are asked for, since whole vectors are read and written.
inline constexpr std::size_t runs_slack = 16;

struct RunQueue {
  explicit RunQueue(std::size_t capacity)
      : scores(capacity + runs_slack, 0), times(scores.size()), slots(scores.size()) {}

  void append(double score, std::int32_t count) {
    scores[size] = score;
    times[size++] = std::exchange(total, total + count);
  }

  Buffer<double> scores;
  // As a run is appended, the times of all before it, which is cheaper to write. `move_unsettled` makes it its own.
  Buffer<std::uint32_t> times;
  Buffer<std::uint32_t> slots;
  std::size_t size = 0;
  std::uint32_t total = 0;  // of all times; it wraps
};

// scores[row · columns + column] counts for the product of its row's weight and its column's.
struct WeightedBlock {
  const double* scores;
  std::span<const std::int32_t> rows, columns;
};

// Appends each run of equal neighbours, with no slot yet. Returns whether all are finite.
bool append_runs(std::span<const double> scores, Simd simd, RunQueue& runs);
// The same for at most 512 scores, so that no run overflows.
bool append_runs(WeightedBlock block, Simd simd, RunQueue& runs);

// Halves each run's slot. Where that was odd, the run is appended to `unsettled`, and left behind with 0 times.
void move_unsettled(RunQueue& runs, Simd simd, RunQueue& unsettled);

}  // namespace kith
