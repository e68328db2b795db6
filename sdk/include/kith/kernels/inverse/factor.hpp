#pragma once

#include <kith/kernels/inverse/pattern.hpp>
#include <kith/sdk/batches.hpp>
#include <kith/sdk/tiles.hpp>
#include <kith/sdk/vectors.hpp>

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

// M = L·D·Lᵀ for a symmetric matrix, real or complex, that needs no pivoting. (Eigen's is for Hermitian ones.) Sixteen
// rows of L are found at once, by the forward solve that also serves right-hand sides, so the parts of L that fill in
// run at the speed of dense code. Exact zeros stay exact, and tiny entries keep their relative accuracy.
template <class Scalar>
class Factor {
 public:
  // M has diagonal(node) on its diagonal, and `edge` at each edge. With `grounded`, each component's last pivot is
  // taken for the zero that a Laplacian has there, and solves give the inverse of M without that node.
  template <class Diagonal>
  Factor(Host host, const Pattern& pattern, const Diagonal& diagonal, Scalar edge, bool grounded)
      : pattern_(pattern), bits_(host.vector_bits()), values_(pattern.entries()), inverse_pivots_(pattern.size()) {
    Tile<Scalar> tile(pattern.size());
    Ancestry reach(pattern);
    Buffer<std::uint64_t> filled(pattern.size());
    for (Node column = 0; column < pattern.size(); ++column) filled[column] = pattern.start(column);
    for (Node begin = 0; begin < pattern.size(); begin += lanes) {
      host.stop_if_cancelled();
      const Node end = std::min<Node>(begin + lanes, pattern.size());
      for (Node row = begin; row < end; ++row) {
        tile.set(row, row - begin, diagonal(pattern.node(row)));
        reach.add(row, end);
        pattern.for_neighbours(row, [&](Node column) {
          if (column > row) return;
          tile.set(column, row - begin, edge);
          reach.add(column, end);
        });
      }
      const std::span<const Node> columns = reach.sorted();
      with_vectors(bits_, [&]<class Width>(Width) {
        for (const Node column : columns) {
          filled[column] = extend(column, filled[column], tile, begin, grounded);
          push<Width>(tile, column, filled[column]);
        }
      });
      tile.clear(columns);
      reach.clear();
    }
  }

  Scalar inverse_pivot(Node place) const { return inverse_pivots_[place]; }

  // tile = L⁻¹·tile, where `places` holds the non-zero rows and their ancestors, ascending.
  void forward(Tile<Scalar>& tile, std::span<const Node> places) const {
    with_vectors(bits_, [&]<class Width>(Width) {
      for (const Node column : places) push<Width>(tile, column, pattern_.start(column + 1));
    });
  }

  // tile = L⁻ᵀ·D⁻¹·tile at place_at(0 .. count), which ascend, and hold their own ancestors.
  template <class PlaceAt>
  void backward(Tile<Scalar>& tile, std::size_t count, const PlaceAt& place_at) const {
    with_vectors(bits_, [&]<class Width>(Width) {
      for (std::size_t i = count; i-- > 0;) pull<Width>(tile, place_at(i));
    });
  }

 private:
  // Appends a column's entries in the 16 rows from `begin`, and returns where it now ends. Kept out of the vector
  // kernels, in which GCC would fuse a complex product's operations, and so change its last bit.
  [[gnu::noinline]] std::uint64_t extend(Node column, std::uint64_t next, const Tile<Scalar>& tile, Node begin,
                                         bool grounded) {
    if (column >= begin) {
      const bool dropped = grounded && pattern_.parent(column) == Pattern::none;
      inverse_pivots_[column] = dropped ? Scalar(0) : Scalar(1) / tile.get(column, column - begin);
    }
    for (; next < pattern_.start(column + 1) && pattern_.rows()[next] < begin + lanes; ++next) {
      values_[next] = tile.get(column, pattern_.rows()[next] - begin) * inverse_pivots_[column];
    }
    return next;
  }

  template <class Width>
  void push(Tile<Scalar>& tile, Node column, std::uint64_t end) const {
    using Values = Row<Scalar, Width>;
    double* const base = tile.row(0);
    const Node* const rows = pattern_.rows();
    const Scalar* const values = values_.data();
    const Values known = Values::at(tile.row(column));
    const std::uint64_t begin = pattern_.start(column);
    in_batches(
        end - begin, [=](std::size_t i) { return rows[begin + i]; },
        [&](std::size_t i, Node row) {
          double* const target = base + row * Tile<Scalar>::stride;
          Values updated = Values::at(target);
          updated.subtract(values[begin + i], known);
          updated.store(target);
        });
  }

  template <class Width>
  void pull(Tile<Scalar>& tile, Node column) const {
    using Values = Row<Scalar, Width>;
    const Node* const rows = pattern_.rows();
    // Two sums hide the latency of adding.
    Values even{};
    Values odd{};
    even.subtract(-inverse_pivots_[column], Values::at(tile.row(column)));
    std::uint64_t entry = pattern_.start(column);
    const std::uint64_t end = pattern_.start(column + 1);
    for (; entry + 1 < end; entry += 2) {
      odd.subtract(values_[entry], Values::at(tile.row(rows[entry])));
      even.subtract(values_[entry + 1], Values::at(tile.row(rows[entry + 1])));
    }
    if (entry < end) odd.subtract(values_[entry], Values::at(tile.row(rows[entry])));
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Values::parts; ++i) even.part[i] += odd.part[i];
    even.store(tile.row(column));
  }

  const Pattern& pattern_;
  unsigned bits_;
  Buffer<Scalar> values_, inverse_pivots_;
};

}  // namespace kith::inverse
