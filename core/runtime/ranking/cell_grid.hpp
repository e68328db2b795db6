#pragma once

#include <kith/detail/simd.hpp>

#include <array>
#include <span>

namespace kith {

// Cuts the line of scores into cells by the top bits of a double. The line is first cut into bands, and each band as
// finely as its levels need. Most non-edges lie where levels are few, and so touch few cells, which stay in the cache.
class CellGrid {
 public:
  CellGrid() = default;
  // `levels` descend.
  CellGrid(std::span<const double> levels, std::uint32_t cells_per_level);

  std::uint32_t cells() const { return cells_; }
  // Never falls as the score rises.
  std::uint32_t cell(double score) const {
    const auto top = static_cast<std::uint32_t>(position(score) >> 32U);
    const std::uint32_t band = top >> band_shift_;
    return offsets_[band] + (top >> shifts_[band]);
  }
  // How far into its cell a score lies, in 2^32 parts.
  std::uint32_t depth(double score) const {
    const std::uint64_t place = position(score);
    return static_cast<std::uint32_t>(place >> shifts_[place >> 32U >> band_shift_]);
  }

  // Writes each score's table[cell], or table[cells() + 1] for an exact zero. Up to 15 more scores are read, and
  // as many more results written.
  void look_up(std::span<const double> scores, const std::uint32_t* table, Simd simd, std::uint32_t* found) const;

 private:
  static constexpr std::size_t bands = 64;

  // Positive scores lie from the origin up, and all others below it. Magnitudes beyond those of the levels are clamped.
  std::uint64_t position(double score) const {
    const auto bits = std::bit_cast<std::int64_t>(score);
    const bool above = bits >> 32 > 0;
    const std::int64_t most = std::int64_t{above ? most_above_ : most_below_} << 32 | UINT32_MAX;
    const auto size =
        static_cast<std::uint64_t>(std::clamp<std::int64_t>((bits & INT64_MAX) - (std::int64_t{base_} << 32), 0, most));
    return (std::uint64_t{origin_} << 32U) + (above ? size : ~size);
  }

  std::int32_t base_ = 1, most_above_ = 0, most_below_ = 0;
  std::uint32_t origin_ = 1, band_shift_ = 0, cells_ = 0;
  std::array<std::uint32_t, bands> offsets_{}, shifts_{};
};

}  // namespace kith
