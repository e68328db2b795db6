#include "forest.hpp"

#include <array>

namespace stack {

void Forest::predict_block(const Table& table, std::size_t first_row, float* __restrict sums) const {
  alignas(64) std::array<float, (deepest + 1) * block> pending{};
  float* top = pending.data();  // just past the last result
  for (const auto [feature, value] : steps_) {
    if (feature == leaf) {
      for (std::size_t row = 0; row < block; ++row) top[row] = value;
      top += block;
      continue;
    }
    top -= block;
    if (feature == end) {
      for (std::size_t row = 0; row < block; ++row) sums[row] += top[row];
      continue;
    }
    const float* const values = table.column(feature) + first_row;
    float* const below = top - block;
    for (std::size_t row = 0; row < block; ++row) {
      const float low = below[row], high = top[row];
      below[row] = values[row] < value ? low : high;
    }
  }
}

void Forest::add_to(const Table& table, kith::Simd simd, float* sums) const {
  kith::with_vectors(simd, [&](auto /*width*/) {
    for (std::size_t row = 0; row < table.rows; row += block) predict_block(table, row, &sums[row]);
  });
}

}  // namespace stack
