#include "runs.hpp"

#include <kith/abi.h>

#include <array>
#include <tuple>

namespace kith {
namespace {

constexpr std::size_t tile_width = KITH_MAX_SOURCES;

// Appends runs a pack of scores at a time, with no branch that depends on one, and keeps its place in registers.
template <class L>
class RunWriter {
 public:
  using Reals = typename L::template Pack<double>;
  using Times = typename L::template Pack<std::uint32_t>;

  // The first score starts a run, as its negative has other bits.
  KITH_IN_KERNEL RunWriter(RunQueue& runs, double first)
      : previous_(-first),
        total_(runs.total),
        scores_(runs.scores.data()),
        times_(runs.times.data()),
        size_(runs.size) {}

  // The lanes count `sum` times in all, of which `before` are those of earlier lanes.
  KITH_IN_KERNEL void add(const Reals& scores, typename L::Mask present, const Times& before, const Times& sum) {
    const typename L::Mask starts = L::changes(previous_, scores) & present;
    L::compress(scores_ + size_, scores, starts);
    L::compress(times_ + size_, total_ + before, starts);
    size_ += L::count_of(starts);
    faults_ |= L::not_finite(scores);
    total_ = total_ + sum;
    previous_ = scores;
  }

  // Returns whether all were finite.
  KITH_IN_KERNEL bool finish(RunQueue& runs) const {
    L::store(times_ + size_, total_);
    runs.total = times_[size_];
    runs.size = size_;
    return faults_ == 0;
  }

 private:
  Reals previous_;
  Times total_;
  double* scores_;
  std::uint32_t* times_;
  std::size_t size_;
  typename L::Mask faults_ = 0;
};

bool append_column_runs(WeightedBlock block, Simd simd, RunQueue& runs) {
  return with_lanes(simd, [block, &runs]<class L>(L) {
    using Times = typename RunWriter<L>::Times;
    RunWriter<L> out(runs, block.scores[0]);
    const Times column = block.columns[0];
    for (std::size_t i = 0; i < block.rows.size(); i += L::count) {
      const auto present = L::present(i, block.rows.size());
      const Times weights = Times(L::load(&block.rows[i], present)) * column;
      const Times up_to = L::running_sums(weights);
      out.add(L::load(block.scores + i, present), present, up_to - weights, L::last_of(up_to));
    }
    return out.finish(runs);
  });
}

// A row is a whole number of packs.
bool append_tile_runs(WeightedBlock block, Simd simd, RunQueue& runs) {
  return with_lanes(simd, [block, &runs]<class L>(L) {
    using Times = typename RunWriter<L>::Times;
    constexpr bool row_is_pack = L::count == tile_width;
    const std::size_t width = row_is_pack ? tile_width : block.columns.size();
    std::array<Times, tile_width / L::count> before{}, sums{};
    for (std::size_t part = 0; part < width / L::count; ++part) {
      const Times columns(L::load(&block.columns[part * L::count]));
      before[part] = L::running_sums(columns) - columns;
      sums[part] = L::last_of(before[part] + columns);
    }
    RunWriter<L> out(runs, block.scores[0]);
    for (std::size_t i = 0; i < block.rows.size();) {
      const double* const row = block.scores + i * width;
      std::uint32_t weight = block.rows[i++];
      // Equal rows are one too, where that is one comparison.
      while (row_is_pack && i < block.rows.size() && L::same_bits(L::load(row), L::load(block.scores + i * width)))
        weight += block.rows[i++];
      for (std::size_t part = 0; part < width / L::count; ++part)
        out.add(L::load(row + part * L::count), L::all, before[part] * weight, sums[part] * weight);
    }
    return out.finish(runs);
  });
}

}  // namespace

bool append_runs(std::span<const double> scores, Simd simd, RunQueue& runs) {
  if (scores.empty()) return true;
  return with_lanes(simd, [scores, &runs]<class L>(L) {
    RunWriter<L> out(runs, scores[0]);
    for (std::size_t i = 0; i < scores.size(); i += L::count) {
      const auto present = L::present(i, scores.size());
      out.add(L::load(&scores[i], present), present, L::counting_from(0), L::count_of(present));
    }
    return out.finish(runs);
  });
}

bool append_runs(WeightedBlock block, Simd simd, RunQueue& runs) {
  if (block.rows.empty()) return true;
  if (block.columns.size() == 1) return append_column_runs(block, simd, runs);
  return append_tile_runs(block, block.columns.size() == tile_width ? simd : Simd(), runs);
}

void move_unsettled(RunQueue& runs, Simd simd, RunQueue& unsettled) {
  runs.times[runs.size] = runs.total;
  unsettled.size = with_lanes(simd, [&]<class L>(L) {
    const auto arrays = [](RunQueue& it) {
      return std::tuple(it.scores.data(), it.times.data(), it.slots.data(), it.size);
    };
    const auto [scores, times, slots, count] = arrays(runs);
    auto [moved_scores, moved_times, moved_slots, next] = arrays(unsettled);
    for (std::size_t i = 0; i < count; i += L::count) {
      const auto doubled = L::load(slots + i);
      const auto own = L::load(times + i + 1) - L::load(times + i);
      const typename L::Mask odd = L::has_any(doubled, 1) & L::present(i, count);
      L::compress(moved_scores + next, L::load(scores + i), odd);
      L::compress(moved_slots + next, doubled >> 1, odd);
      L::compress(moved_times + next, own, odd);
      L::store(slots + i, doubled >> 1);
      L::store(times + i, own & ((doubled & 1) - 1));
      next += L::count_of(odd);
    }
    return next;
  });
}

}  // namespace kith
