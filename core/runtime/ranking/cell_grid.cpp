#include "cell_grid.hpp"

namespace kith {

CellGrid::CellGrid(std::span<const double> levels, std::uint32_t cells_per_level) {
  const auto magnitude = [](double score) { return OneLane::high_bits(score) & INT32_MAX; };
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

void CellGrid::look_up(std::span<const double> scores, const std::uint32_t* table, Simd simd,
                       std::uint32_t* found) const {
  constexpr std::size_t step = 16;
  const std::size_t count = (scores.size() + step - 1) / step * step;
  // As `cell`, on the top half of `position`.
  with_lanes(simd, [=, this]<class L>(L) {
    using Integers = typename L::template Pack<std::int32_t>;
    using Words = typename L::template Pack<std::uint32_t>;
    const Integers base = base_, most_above = most_above_, most_below = most_below_;
    const Words origin = origin_, band_shift = band_shift_, cell_of_zero = cells_ + 1;
    const auto offsets = L::small_table(offsets_.data()), shifts = L::small_table(shifts_.data());
    for (std::size_t i = 0; i < count; i += L::count) {
      const auto some = L::load(scores.data() + i);
      if (L::count == 1 && some == 0) {
        L::store(found + i, cell_of_zero);
        continue;
      }
      const Integers bits = L::high_bits(some);
      const Words size(L::clamp((bits & INT32_MAX) - base, 0, L::select(bits > 0, most_above, most_below)));
      const Words top = origin + L::select(bits > 0, size, ~size);
      const Words band = top >> band_shift;
      L::store(found + i,
               L::select(some == 0, cell_of_zero, L::look_up(offsets, band) + (top >> L::look_up(shifts, band))));
    }
  });
  for (std::size_t i = 0; i < count; i += step) {
#pragma GCC unroll 16
    for (std::size_t j = 0; j < step; ++j) found[i + j] = table[found[i + j]];
  }
}

}  // namespace kith
