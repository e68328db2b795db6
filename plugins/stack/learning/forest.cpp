#include "forest.hpp"

#include <array>

namespace stack {

template <class Width>
void Forest::predict_block(const Table& table, std::size_t first_row, float* sums) const {
  using Vector = typename kith::VectorWidth<Width::bits, float, Width::bits / 8>::Vector;
  constexpr std::size_t parts = block / (2 * Width::doubles);
  alignas(64) std::array<float, (deepest + 1) * block> pending{};
  auto* top = reinterpret_cast<Vector*>(pending.data());  // just past the last result
  for (const auto [feature, value] : steps_) {
    if (feature == leaf) {
#pragma GCC unroll 16
      for (std::size_t part = 0; part < parts; ++part) top[part] = value - Vector{};
      top += parts;
      continue;
    }
    top -= parts;
    if (feature == end) {
      for (std::size_t part = 0; part < parts; ++part) reinterpret_cast<Vector*>(sums)[part] += top[part];
      continue;
    }
    const auto* const values = reinterpret_cast<const Vector*>(table.column(feature) + first_row);
    Vector* const below = top - parts;
#pragma GCC unroll 16
    for (std::size_t part = 0; part < parts; ++part) below[part] = values[part] < value ? below[part] : top[part];
  }
}

void Forest::add_to(const Table& table, kith::Simd simd, float* sums) const {
  kith::with_vectors(simd, [&]<class Width>(Width) {
    for (std::size_t row = 0; row < table.rows; row += block) predict_block<Width>(table, row, &sums[row]);
  });
}

}  // namespace stack
