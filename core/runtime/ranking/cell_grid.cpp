#include "cell_grid.hpp"

#include <kith/sdk/entries.hpp>

#include <cmath>

namespace kith {
namespace {

std::int32_t magnitude(double score) {
  return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(score) >> 32 & INT32_MAX);
}

#if defined(__x86_64__)
[[KITH_TARGET_512]] __m512i of_bands(const std::uint32_t* table, __m512i places) {
  const __m512i low = _mm512_permutex2var_epi32(_mm512_loadu_si512(table), places, _mm512_loadu_si512(table + 16));
  const __m512i high =
      _mm512_permutex2var_epi32(_mm512_loadu_si512(table + 32), places, _mm512_loadu_si512(table + 48));
  return _mm512_mask_blend_epi32(_mm512_test_epi32_mask(places, _mm512_set1_epi32(32)), low, high);
}
#endif

}  // namespace

CellGrid::CellGrid(std::span<const double> levels, std::uint32_t cells_per_level) {
  std::int32_t least = INT32_MAX;
  std::int32_t most = 1;
  for (const double level : levels) {
    if (magnitude(level) != 0) least = std::min(least, magnitude(level));
    most = std::max(most, magnitude(level));
  }
  least = std::min(least, most);
  // A margin keeps the outermost levels out of the cells that have no end.
  const std::int32_t margin = (most - least) / 128 + 2;
  base_ = std::max(least - margin, 1);
  most_above_ =
      static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{most} + margin, magnitude(HUGE_VAL)) - base_);
  most_below_ = levels.back() < 0 ? most_above_ : 0;
  band_shift_ = static_cast<std::uint32_t>(std::bit_width(
      (static_cast<std::uint32_t>(most_above_) + static_cast<std::uint32_t>(most_below_)) / (bands - 2)));
  band_shift_ = std::min(band_shift_, 26U);
  origin_ = ((static_cast<std::uint32_t>(most_below_) >> band_shift_) + 1) << band_shift_;

  std::array<std::uint64_t, bands> in_band{};
  for (const double level : levels) ++in_band.at(position(level) >> 32U >> band_shift_);
  for (std::uint32_t band = 0; band < bands; ++band) {
    const std::uint64_t wanted = in_band[band] == 0 ? 1 : (in_band[band] + 16) * cells_per_level;
    const auto bits = std::min(static_cast<std::uint32_t>(std::bit_width(wanted) - 1), band_shift_);
    shifts_[band] = band_shift_ - bits;
    offsets_[band] = cells_ - (band << bits);
    cells_ += 1U << bits;
  }
}

void CellGrid::look_up(std::span<const double> scores, const std::uint32_t* table,
                       [[maybe_unused]] unsigned vector_bits, std::uint32_t* found) const {
#if defined(__x86_64__)
  if (vector_bits >= 512) return look_up_wide(scores, table, found);
#endif
  for (const double score : scores) *found++ = table[score == 0 ? cells_ + 1 : cell(score)];
}

#if defined(__x86_64__)
[[KITH_TARGET_512]] void CellGrid::look_up_wide(std::span<const double> scores, const std::uint32_t* table,
                                                std::uint32_t* found) const {
  using Words [[gnu::vector_size(64)]] = std::int32_t;
  using Unsigned [[gnu::vector_size(64)]] = std::uint32_t;
  const CellGrid grid = *this;  // or each store could change it
  const __m512i high_halves = _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
  for (std::size_t i = 0; i < scores.size(); i += 16) {
    const __m512d low = _mm512_loadu_pd(&scores[i]);
    const __m512d high = _mm512_loadu_pd(scores.data() + i + 8);
    const auto bits = reinterpret_cast<Words>(
        _mm512_permutex2var_epi32(_mm512_castpd_si512(low), high_halves, _mm512_castpd_si512(high)));
    const Words most = bits > 0 ? grid.most_above_ : grid.most_below_;
    Words size = (bits & INT32_MAX) - grid.base_;
    size = size > 0 ? size : 0;
    size = size < most ? size : most;
    const Unsigned top = grid.origin_ + reinterpret_cast<Unsigned>(bits > 0 ? size : ~size);
    const auto band = reinterpret_cast<__m512i>(top >> grid.band_shift_);
    const Unsigned cells = reinterpret_cast<Unsigned>(of_bands(grid.offsets_.data(), band)) +
                           (top >> reinterpret_cast<Unsigned>(of_bands(grid.shifts_.data(), band)));
    const __mmask16 zeros = _mm512_kunpackb(_mm512_cmp_pd_mask(high, __m512d{}, _CMP_EQ_OQ),
                                            _mm512_cmp_pd_mask(low, __m512d{}, _CMP_EQ_OQ));
    _mm512_storeu_si512(
        found + i, _mm512_mask_set1_epi32(reinterpret_cast<__m512i>(cells), zeros, static_cast<int>(grid.cells_ + 1)));
  }
  for (std::size_t i = 0; i < scores.size(); i += 16) {
#pragma GCC unroll 16
    for (std::size_t j = 0; j < 16; ++j) found[i + j] = table[found[i + j]];
  }
}
#endif

}  // namespace kith
