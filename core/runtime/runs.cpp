#include "runs.hpp"

#include <kith/sdk/entries.hpp>

#include <bit>
#include <cmath>

namespace kith {
namespace {

constexpr std::size_t width = KITH_MAX_SOURCES;

#if defined(__x86_64__)
[[KITH_TARGET_512]] __m512i lane_numbers() {
  return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

// Takes up to 16 scores at a time, and keeps its place in registers.
class WideRuns {
 public:
  explicit WideRuns(Runs& runs) : runs_(runs), scores_(runs.scores + runs.count), times_(runs.times + runs.count) {}
  WideRuns(const WideRuns&) = delete;
  WideRuns& operator=(const WideRuns&) = delete;
  ~WideRuns() {
    runs_.count = static_cast<std::size_t>(scores_ - runs_.scores);
    runs_.all_finite &= faults_ == 0;
  }

  [[KITH_TARGET_512]] void add(__m512d low, __m512d high, unsigned count, int times) {
    constexpr int not_finite = 0x99;
    faults_ |= _kor_mask8(_mm512_fpclass_pd_mask(low, not_finite), _mm512_fpclass_pd_mask(high, not_finite));
    const __m512i first = _mm512_castpd_si512(low);
    const __m512i second = _mm512_castpd_si512(high);
    const unsigned differs =
        _mm512_kunpackb(_mm512_cmpneq_epi64_mask(second, _mm512_maskz_alignr_epi64(0xFF, second, first, 7)),
                        _mm512_cmpneq_epi64_mask(first, _mm512_maskz_alignr_epi64(0xFF, first, first, 7)));
    const unsigned starts = (differs | 1U) & first_lanes(count);
    const __m512i end = _mm512_set1_epi32(static_cast<int>(count));
    const __m512i places = _mm512_mask_compress_epi32(end, static_cast<__mmask16>(starts), lane_numbers());
    const __m512i lengths = _mm512_sub_epi32(_mm512_maskz_alignr_epi32(0xFFFF, end, places, 1), places);
    _mm512_storeu_si512(times_, _mm512_mullo_epi32(lengths, _mm512_set1_epi32(times)));
    _mm512_storeu_pd(scores_, _mm512_maskz_compress_pd(static_cast<__mmask8>(starts), low));
    _mm512_storeu_pd(scores_ + std::popcount(starts & 255U),
                     _mm512_maskz_compress_pd(static_cast<__mmask8>(starts >> 8U), high));
    scores_ += std::popcount(starts);
    times_ += std::popcount(starts);
  }

 private:
  Runs& runs_;
  double* scores_;
  std::int32_t* times_;
  unsigned faults_ = 0;
};

[[KITH_TARGET_512]] bool same_bits(__m512d low, __m512d high, __m512d other_low, __m512d other_high) {
  const __m512i differences =
      _mm512_castpd_si512(_mm512_or_pd(_mm512_xor_pd(low, other_low), _mm512_xor_pd(high, other_high)));
  return _mm512_test_epi64_mask(differences, differences) == 0;
}

[[KITH_TARGET_512, gnu::flatten]] void append_runs_wide(std::span<const double> scores, Runs& runs) {
  WideRuns out(runs);
  for (std::size_t i = 0; i < scores.size(); i += width) {
    const __mmask16 present = first_lanes(scores.size() - i);
    out.add(_mm512_maskz_loadu_pd(static_cast<__mmask8>(present), &scores[i]),
            _mm512_maskz_loadu_pd(static_cast<__mmask8>(present >> 8U), scores.data() + i + 8),
            static_cast<unsigned>(std::min(width, scores.size() - i)), 1);
  }
}

[[KITH_TARGET_512, gnu::flatten]] void append_tile_runs_wide(std::span<const double> scores, Runs& runs) {
  WideRuns out(runs);
  for (const double* row = scores.data(); row != scores.data() + scores.size();) {
    const __m512d low = _mm512_loadu_pd(row);
    const __m512d high = _mm512_loadu_pd(row + 8);
    int times = 1;
    for (row += width;
         row != scores.data() + scores.size() && same_bits(low, high, _mm512_loadu_pd(row), _mm512_loadu_pd(row + 8));
         row += width)
      ++times;
    out.add(low, high, width, times);
  }
}

[[KITH_TARGET_512]] std::size_t places_of_odd_wide(std::span<const std::uint32_t> numbers, std::uint32_t* places) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < numbers.size(); i += width) {
    const __mmask16 odd = _mm512_test_epi32_mask(_mm512_maskz_loadu_epi32(first_lanes(numbers.size() - i), &numbers[i]),
                                                 _mm512_set1_epi32(1));
    _mm512_storeu_si512(
        places + count,
        _mm512_maskz_compress_epi32(odd, _mm512_add_epi32(lane_numbers(), _mm512_set1_epi32(static_cast<int>(i)))));
    count += static_cast<std::size_t>(std::popcount(odd));
  }
  return count;
}
#endif

}  // namespace

void append_runs(std::span<const double> scores, [[maybe_unused]] unsigned vector_bits, Runs& runs) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return append_runs_wide(scores, runs);
#endif
  if (scores.empty()) return;
  // The places where runs end become their lengths.
  std::int32_t* const ends = runs.times + runs.count;
  const std::size_t count =
      1 + places_where(scores.size() - 1, ends, [scores](std::size_t i) { return scores[i] != scores[i + 1]; });
  ends[count - 1] = static_cast<std::int32_t>(scores.size() - 1);
  std::int32_t before = -1;
  for (std::size_t run = 0; run < count; ++run) {
    const std::int32_t end = ends[run];
    runs.all_finite &= std::isfinite(runs.scores[runs.count + run] = scores[static_cast<std::size_t>(end)]);
    ends[run] = end - std::exchange(before, end);
  }
  runs.count += count;
}

void append_tile_runs(std::span<const double> scores, unsigned vector_bits, Runs& runs) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return append_tile_runs_wide(scores, runs);
#endif
  append_runs(scores, vector_bits, runs);
}

std::size_t places_of_odd(std::span<const std::uint32_t> numbers, [[maybe_unused]] unsigned vector_bits,
                          std::uint32_t* places) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return places_of_odd_wide(numbers, places);
#endif
  return places_where(numbers.size(), places, [numbers](std::size_t i) { return numbers[i] & 1U; });
}

}  // namespace kith
