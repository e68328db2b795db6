#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/tiles.hpp>

#include <complex>

namespace kith::inverse {

// Sixteen right-hand sides of real or complex numbers: a row for each place, its real parts and then its imaginary.
// Whoever writes rows sets them back to zero.
template <class Scalar>
class Tile {
 public:
  static constexpr bool is_complex = !std::is_same_v<Scalar, double>;
  static constexpr std::size_t stride = is_complex ? 2 * lanes : lanes;

  explicit Tile(Node places) : values_(places * stride, 0) {}

  double* row(Node place) { return values_.data() + place * stride; }
  Scalar get(Node place, std::size_t lane) const {
    const double* const at = &values_[place * stride + lane];
    if constexpr (is_complex)
      return {at[0], at[lanes]};
    else
      return at[0];
  }
  void set(Node place, std::size_t lane, Scalar value) {
    row(place)[lane] = std::real(value);
    if constexpr (is_complex) row(place)[lanes + lane] = std::imag(value);
  }
  void clear(Node begin, Node end) { std::fill(row(begin), row(end), 0); }
  void clear(std::span<const Node> places) {
    for (const Node place : places) clear(place, place + 1);
  }

 private:
  Buffer<double> values_;
};

// One row of a Tile, in registers.
template <class Scalar, class Width>
struct Row {
  using Vector = typename Width::Vector;
  static constexpr std::size_t half = lanes / Width::doubles;
  static constexpr std::size_t parts = Tile<Scalar>::stride / Width::doubles;

  static Row at(const double* values) {
    Row row;  // NOLINT(cppcoreguidelines-pro-type-member-init)
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts; ++i) row.part[i] = reinterpret_cast<const Vector*>(values)[i];
    return row;
  }
  void store(double* values) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts; ++i) reinterpret_cast<Vector*>(values)[i] = part[i];
  }
  // this -= factor · other
  void subtract(Scalar factor, const Row& other) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < half; ++i) {
      if constexpr (Tile<Scalar>::is_complex) {
        part[i] -= factor.real() * other.part[i] - factor.imag() * other.part[half + i];
        part[half + i] -= factor.real() * other.part[half + i] + factor.imag() * other.part[i];
      } else {
        part[i] -= factor * other.part[i];
      }
    }
  }

  Vector part[parts];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
};

}  // namespace kith::inverse
