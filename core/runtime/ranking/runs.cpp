#include "runs.hpp"

#include <kith/sdk/entries.hpp>

#include <bit>
#include <cmath>

namespace kith {
namespace {

constexpr std::size_t width = KITH_MAX_SOURCES;

#if defined(__x86_64__)
// Takes up to 16 scores at a time, and keeps its place in registers.
class WideRuns {
 public:
  explicit WideRuns(RunQueue& runs) : scores_(&runs.scores[runs.size]), times_(&runs.times[runs.size]) {}

  // Returns whether all were finite.
  bool finish(RunQueue& runs) const {
    runs.size = static_cast<std::size_t>(scores_ - runs.scores.data());
    return faults_ == 0;
  }

  // A lane counts for the rise from its `before` to the next lane's, and the last to `end`.
  [[KITH_TARGET_512]] void add(__m512d low, __m512d high, unsigned present, __m512i before, __m512i end) {
    constexpr int not_finite = 0x99;
    faults_ |= _kor_mask8(_mm512_fpclass_pd_mask(low, not_finite), _mm512_fpclass_pd_mask(high, not_finite));
    const __m512i first = _mm512_castpd_si512(low);
    const __m512i second = _mm512_castpd_si512(high);
    const unsigned differs =
        _mm512_kunpackb(_mm512_cmpneq_epi64_mask(second, _mm512_maskz_alignr_epi64(0xFF, second, first, 7)),
                        _mm512_cmpneq_epi64_mask(first, _mm512_maskz_alignr_epi64(0xFF, first, first, 7)));
    const unsigned starts = (differs | 1U) & present;
    const __m512i places = _mm512_mask_compress_epi32(end, static_cast<__mmask16>(starts), before);
    const __m512i lengths = _mm512_sub_epi32(_mm512_maskz_alignr_epi32(0xFFFF, end, places, 1), places);
    _mm512_storeu_si512(times_, lengths);
    _mm512_storeu_pd(scores_, _mm512_maskz_compress_pd(static_cast<__mmask8>(starts), low));
    _mm512_storeu_pd(scores_ + std::popcount(starts & 255U),
                     _mm512_maskz_compress_pd(static_cast<__mmask8>(starts >> 8U), high));
    scores_ += std::popcount(starts);
    times_ += std::popcount(starts);
  }

 private:
  double* scores_;
  std::int32_t* times_;
  unsigned faults_ = 0;
};

[[KITH_TARGET_512]] __m512i running_sums(__m512i numbers) {
  const __m512i zeros = _mm512_setzero_si512();
  numbers = _mm512_add_epi32(numbers, _mm512_maskz_alignr_epi32(0xFFFF, numbers, zeros, 15));
  numbers = _mm512_add_epi32(numbers, _mm512_maskz_alignr_epi32(0xFFFF, numbers, zeros, 14));
  numbers = _mm512_add_epi32(numbers, _mm512_maskz_alignr_epi32(0xFFFF, numbers, zeros, 12));
  return _mm512_add_epi32(numbers, _mm512_maskz_alignr_epi32(0xFFFF, numbers, zeros, 8));
}

[[KITH_TARGET_512]] bool same_bits(__m512d low, __m512d high, __m512d other_low, __m512d other_high) {
  const __m512i differences =
      _mm512_castpd_si512(_mm512_or_pd(_mm512_xor_pd(low, other_low), _mm512_xor_pd(high, other_high)));
  return _mm512_test_epi64_mask(differences, differences) == 0;
}

[[KITH_TARGET_512, gnu::flatten]] bool append_runs_wide(std::span<const double> scores, RunQueue& runs) {
  WideRuns out(runs);
  for (std::size_t i = 0; i < scores.size(); i += width) {
    const __mmask16 present = first_lanes(scores.size() - i);
    out.add(_mm512_maskz_loadu_pd(static_cast<__mmask8>(present), &scores[i]),
            _mm512_maskz_loadu_pd(static_cast<__mmask8>(present >> 8U), scores.data() + i + 8), present,
            counting_from(0), _mm512_set1_epi32(std::popcount(present)));
  }
  return out.finish(runs);
}

// Equal rows are one too.
[[KITH_TARGET_512, gnu::flatten]] bool append_tile_runs_wide(WeightedBlock block, RunQueue& runs) {
  const __m512i columns = _mm512_loadu_si512(block.columns.data());
  const __m512i up_to = running_sums(columns);
  const __m512i before = _mm512_sub_epi32(up_to, columns);
  const __m512i end = _mm512_maskz_permutexvar_epi32(0xFFFF, _mm512_set1_epi32(width - 1), up_to);
  WideRuns out(runs);
  const double* row = block.scores;
  for (std::size_t i = 0; i < block.rows.size();) {
    const __m512d low = _mm512_loadu_pd(row);
    const __m512d high = _mm512_loadu_pd(row + 8);
    int weight = block.rows[i];
    for (++i, row += width;
         i < block.rows.size() && same_bits(low, high, _mm512_loadu_pd(row), _mm512_loadu_pd(row + 8));
         ++i, row += width)
      weight += block.rows[i];
    const __m512i times = _mm512_set1_epi32(weight);
    out.add(low, high, 0xFFFF, _mm512_mullo_epi32(before, times), _mm512_mullo_epi32(end, times));
  }
  return out.finish(runs);
}

[[KITH_TARGET_512, gnu::flatten]] bool append_column_runs_wide(WeightedBlock block, RunQueue& runs) {
  WideRuns out(runs);
  for (std::size_t i = 0; i < block.rows.size(); i += width) {
    const __mmask16 present = first_lanes(block.rows.size() - i);
    const __m512i weights =
        _mm512_mullo_epi32(_mm512_maskz_loadu_epi32(present, &block.rows[i]), _mm512_set1_epi32(block.columns[0]));
    const __m512i up_to = running_sums(weights);
    out.add(_mm512_maskz_loadu_pd(static_cast<__mmask8>(present), block.scores + i),
            _mm512_maskz_loadu_pd(static_cast<__mmask8>(present >> 8U), block.scores + i + 8), present,
            _mm512_sub_epi32(up_to, weights),
            _mm512_maskz_permutexvar_epi32(0xFFFF, _mm512_set1_epi32(width - 1), up_to));
  }
  return out.finish(runs);
}

[[KITH_TARGET_512]] void move_unsettled_wide(RunQueue& runs, RunQueue& unsettled) {
  const std::size_t count = runs.size;
  const double* const scores = runs.scores.data();
  std::int32_t* const times = runs.times.data();
  std::uint32_t* const slots = runs.slots.data();
  double* const moved_scores = unsettled.scores.data();
  std::int32_t* const moved_times = unsettled.times.data();
  std::uint32_t* const moved_slots = unsettled.slots.data();
  std::size_t next = unsettled.size;
  for (std::size_t i = 0; i < count; i += width) {
    const __m512i doubled = _mm512_load_si512(slots + i);
    const __m512i halved = _mm512_maskz_srli_epi32(0xFFFF, doubled, 1);
    const __m512i lengths = _mm512_load_si512(times + i);
    const __mmask16 odd = _mm512_mask_test_epi32_mask(first_lanes(count - i), doubled, _mm512_set1_epi32(1));
    _mm512_store_si512(slots + i, halved);
    _mm512_store_si512(times + i, _mm512_maskz_mov_epi32(_knot_mask16(odd), lengths));
    _mm512_storeu_si512(moved_slots + next, _mm512_maskz_compress_epi32(odd, halved));
    _mm512_storeu_si512(moved_times + next, _mm512_maskz_compress_epi32(odd, lengths));
    _mm512_storeu_pd(moved_scores + next,
                     _mm512_maskz_compress_pd(static_cast<__mmask8>(odd), _mm512_load_pd(scores + i)));
    _mm512_storeu_pd(moved_scores + next + std::popcount(odd & 255U),
                     _mm512_maskz_compress_pd(static_cast<__mmask8>(odd >> 8U), _mm512_load_pd(scores + i + 8)));
    next += static_cast<std::size_t>(std::popcount(odd));
  }
  unsettled.size = next;
}
#endif

// With no branch that depends on a score.
template <class WeightAt>
bool append_runs_narrow(std::span<const double> scores, const WeightAt& weight_at, RunQueue& runs) {
  if (scores.empty()) return true;
  double* const kept = runs.scores.data();
  std::int32_t* const times = runs.times.data();
  std::size_t last = runs.size;
  std::int32_t sum = 0;
  bool all_finite = true;
  double previous = scores[0];
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const bool differs = std::bit_cast<std::uint64_t>(scores[i]) != std::bit_cast<std::uint64_t>(previous);
    last += differs ? 1 : 0;
    times[last] = sum = (sum & (static_cast<std::int32_t>(differs) - 1)) + weight_at(i);
    kept[last] = previous = scores[i];
    all_finite &= std::isfinite(previous);
  }
  runs.size = last + 1;
  return all_finite;
}

}  // namespace

bool append_runs(std::span<const double> scores, [[maybe_unused]] unsigned vector_bits, RunQueue& runs) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return append_runs_wide(scores, runs);
#endif
  return append_runs_narrow(
      scores, [](std::size_t /*place*/) { return 1; }, runs);
}

bool append_runs(WeightedBlock block, [[maybe_unused]] unsigned vector_bits, RunQueue& runs) {
#if defined(__x86_64__)
  if (vector_bits >= 512 && block.columns.size() == width) return append_tile_runs_wide(block, runs);
  if (vector_bits >= 512 && block.columns.size() == 1) return append_column_runs_wide(block, runs);
#endif
  std::array<std::int32_t, 512> weights;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  for (const std::int32_t row : block.rows) {
    for (const std::int32_t column : block.columns) weights[count++] = row * column;
  }
  return append_runs_narrow(
      {block.scores, count}, [&weights](std::size_t place) { return weights[place]; }, runs);
}

void move_unsettled(RunQueue& runs, [[maybe_unused]] unsigned vector_bits, RunQueue& unsettled) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return move_unsettled_wide(runs, unsettled);
#endif
  std::size_t next = unsettled.size;
  for (std::size_t i = 0; i < runs.size; ++i) {
    const std::uint32_t odd = runs.slots[i] % 2;
    unsettled.scores[next] = runs.scores[i];
    unsettled.slots[next] = runs.slots[i] /= 2;
    unsettled.times[next] = runs.times[i];
    runs.times[i] &= static_cast<std::int32_t>(odd) - 1;
    next += odd;
  }
  unsettled.size = next;
}

}  // namespace kith
