#pragma once

#include <kith/detail/inverse/tile.hpp>
#include <kith/detail/simd/fused.hpp>
#include <kith/sdk/host.hpp>

namespace kith::inverse {

// The inverse of a dense symmetric matrix that needs no pivoting, by the sweep operator on blocks (Goodnight 1979).
// No BLAS promises the same bits for every vector width and number of threads; here each sum has one fixed order.
// Complex numbers are two planes of doubles.
template <class Scalar>
class DenseInverse {
 public:
  DenseInverse(Host host, std::size_t size)
      : size_(size),
        padded_((size + block - 1) / block * block),
        stride_(padded_ + 8),
        simd_(host.vector_bits()),
        values_(size == 0 ? 0 : planes * plane_size()) {
    for (std::size_t first = 0; first < values_.size(); first += stride_) {
      host.stop_if_cancelled();
      std::fill_n(&values_[first], stride_, 0);
    }
    for (std::size_t i = size; i < padded_; ++i) row(0, i)[i] = 1;
  }

  // On or below the diagonal.
  void set(std::size_t i, std::size_t j, Scalar value) {
    row(0, i)[j] = std::real(value);
    if constexpr (planes == 2) row(1, i)[j] = std::imag(value);
  }

  // With `grounded`, the last row and column are left out, and are 0 in the inverse.
  void invert(Host host, bool grounded) {
    if (size_ == 0) return;
    for (std::size_t j = 0; grounded && j < size_; ++j) set(size_ - 1, j, j + 1 == size_ ? 1 : 0);
    Buffer<double> columns((planes * padded_ + panel) * block);  // a panel past the end is fetched ahead
    Buffer<double> solved(columns.size());
    Buffer<double> pivots(columns.size());
    const std::size_t blocks = padded_ / block;
    for (std::size_t pivot = 0; pivot < padded_; pivot += block) {
      sweep_diagonal(pivot);
      pack(pivot, pivot, pivots);
      host.parallel_for(blocks, [&](std::uint64_t task, unsigned /*thread*/) {
        if (task * block != pivot) solve_block(task * block, pivot, pivots, columns, solved);
      });
      host.parallel_for(blocks, [&](std::uint64_t task, unsigned /*thread*/) {
        if (const std::size_t first = padded_ - (task + 1) * block; first != pivot)
          update_block(first, pivot, columns, solved);
      });
    }
    if (grounded) set(size_ - 1, size_ - 1, 0);
    host.parallel_for(blocks, [&](std::uint64_t task, unsigned /*thread*/) { mirror(task * block); });
  }

  // Replaces a Tile's rows, from `first` on, with the inverse times the tile. Its zeros cost nothing.
  void multiply(double* tile, std::size_t first) const {
    std::array<std::vector<Term>, Tile<Scalar>::stride> terms;
    for (std::size_t i = 0; i < size_; ++i) {
      const double* const given = tile + i * terms.size();
      std::uint64_t any = 0;
      for (std::size_t lane = 0; lane < terms.size(); ++lane) any |= __builtin_bit_cast(std::uint64_t, given[lane]);
      for (std::size_t lane = 0; any != 0 && lane < terms.size(); ++lane) {
        for (std::size_t plane = 0; given[lane] != 0 && plane < planes; ++plane) {
          // The sweeps leave minus the inverse.
          terms[(lane + plane * lanes) % terms.size()].push_back(
              {row(plane, i), -sign(plane, lane / lanes) * given[lane]});
        }
      }
    }
    with_vectors(simd_, [&]<class Width>(Width) {
      for (std::size_t begin = first / chunk * chunk; begin < size_; begin += chunk) {
        alignas(64) std::array<std::array<double, chunk>, Tile<Scalar>::stride> sums;  // NOLINT(*-member-init)
        for (std::size_t lane = 0; lane < terms.size(); ++lane) sum_terms<Width>(terms[lane], begin, sums[lane].data());
        for (std::size_t i = std::max(begin, first); i < std::min(begin + chunk, size_); ++i) {
          for (std::size_t lane = 0; lane < terms.size(); ++lane) tile[i * terms.size() + lane] = sums[lane][i - begin];
        }
      }
    });
  }

  // Adds vᵀ · inverse · v for each lane's vector v in a real Tile's rows, from its non-zeros alone.
  void add_quadratic_forms(const double* tile, std::array<double, lanes>& sums) const {
    std::array<std::vector<std::pair<std::size_t, double>>, lanes> earlier;
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const double own = tile[i * lanes + lane];
        if (own == 0) continue;
        double beside = 0;
        for (const auto& [j, other] : earlier[lane]) beside += row(0, i)[j] * other;
        sums[lane] -= own * (own * row(0, i)[i] + 2 * beside);
        earlier[lane].emplace_back(i, own);
      }
    }
  }

 private:
  static constexpr std::size_t planes = Tile<Scalar>::stride / lanes;
  // A block's columns are packed in panels of [column][row], which the product reads in order.
  static constexpr std::size_t block = 96, panel = 24, chunk = 96;

  struct Term {
    const double* row;
    double factor;
  };

  // Of the product of two planes, which belongs to the plane (a + b) % 2.
  static constexpr double sign(std::size_t a, std::size_t b) { return a + b == 2 ? -1 : 1; }

  std::size_t plane_size() const { return padded_ * stride_; }
  double* row(std::size_t plane, std::size_t i) { return &values_[plane * plane_size() + i * stride_]; }
  const double* row(std::size_t plane, std::size_t i) const { return &values_[plane * plane_size() + i * stride_]; }
  std::size_t packed(std::size_t plane, std::size_t i) const {
    return (plane * padded_ + i / panel * panel) * block + i % panel;
  }
  Scalar at(std::size_t i, std::size_t j) const {
    if constexpr (planes == 2)
      return {row(0, i)[j], row(1, i)[j]};
    else
      return row(0, i)[j];
  }

  // Turns the diagonal block into minus its inverse, in both its triangles.
  void sweep_diagonal(std::size_t first) {
    for (std::size_t k = first; k < first + block; ++k) {
      const Scalar inverse = Scalar(1) / at(k, k);
      std::array<std::array<double, block>, planes> column{};
      std::array<Scalar, block> factors{};
      for (std::size_t i = 0; i < block; ++i) {
        const std::size_t low = std::max(first + i, k);
        const std::size_t high = std::min(first + i, k);
        for (std::size_t plane = 0; plane < planes; ++plane) column[plane][i] = row(plane, low)[high];
        factors[i] = at(low, high) * inverse;
      }
      with_vectors(simd_, [&](auto /*width*/) {
        for (std::size_t i = 0; i < block; ++i) {
          for (std::size_t part = 0; part < planes * planes; ++part) {
            const double factor = sign(part % 2, part / 2) * (part < 2 ? std::real(factors[i]) : std::imag(factors[i]));
            double* const changed = row((part % 2 + part / 2) % 2, first + i) + first;
            for (std::size_t j = 0; j < block; ++j) changed[j] -= factor * column[part % 2][j];
          }
        }
      });
      for (std::size_t i = 0; i < block; ++i) set(std::max(first + i, k), std::min(first + i, k), factors[i]);
      set(k, k, -inverse);
    }
    for (std::size_t i = first; i < first + block; ++i) {
      for (std::size_t j = first; j < i; ++j) set(j, i, at(i, j));
    }
  }

  // Calls visit(entry, place in a packed list) for the rows from `first` of the columns from `pivot`.
  template <class Visit>
  void for_block(std::size_t first, std::size_t pivot, const Visit& visit) {
    for (std::size_t plane = 0; plane < planes; ++plane) {
      for (std::size_t top = first; top < first + block; top += panel) {
        double* const corner = first > pivot ? row(plane, top) + pivot : row(plane, pivot) + top;
        const std::size_t start = packed(plane, top);
        for (std::size_t k = 0; k < block; ++k) {
          for (std::size_t i = 0; i < panel; ++i)
            visit(corner[first > pivot ? i * stride_ + k : k * stride_ + i], start + k * panel + i);
        }
      }
    }
  }
  void pack(std::size_t first, std::size_t pivot, Buffer<double>& list) {
    for_block(first, pivot, [&](double& entry, std::size_t place) { list[place] = entry; });
  }

  // These rows of the pivot's columns are multiplied by the inverse of its diagonal block.
  void solve_block(std::size_t first, std::size_t pivot, const Buffer<double>& pivots, Buffer<double>& columns,
                   Buffer<double>& solved) {
    pack(first, pivot, columns);
    for (std::size_t plane = 0; plane < planes; ++plane) std::fill_n(&solved[packed(plane, first)], block * block, 0);
    for (std::size_t j = first; j < first + block; j += panel) {
      subtract_products(pivots, pivot, columns, j, panel, [&](std::size_t plane) { return &solved[packed(plane, j)]; });
    }
    for_block(first, pivot, [&](double& entry, std::size_t place) { entry = solved[place]; });
  }

  void update_block(std::size_t first, std::size_t pivot, const Buffer<double>& columns, const Buffer<double>& solved) {
    for (std::size_t j = 0; j < first + block; j += panel) {
      if (j / block * block != pivot)
        subtract_products(solved, first, columns, j, stride_, [&](std::size_t plane) { return row(plane, first) + j; });
    }
  }

  // out −= (a block of `left`'s rows) · (a panel of `right`'s rows)ᵀ.
  template <class Out>
  void subtract_products(const Buffer<double>& left, std::size_t first, const Buffer<double>& right, std::size_t j,
                         std::size_t out_stride, const Out& out) const {
    with_fused_vectors(simd_, [&]<class Width>(Width) {
      constexpr std::size_t rows = Width::doubles == 8 ? 8 : 4;  // with three vectors a row, this fills the registers
      for (std::size_t part = 0; part < planes * planes; ++part) {
        const std::size_t a = part % 2;
        const std::size_t b = part / 2;
        for (std::size_t i = 0; i < block; i += rows) {
          for (std::size_t across = 0; across < panel; across += 3 * Width::doubles) {
            subtract_product<Width, rows>(&left[packed(a, first + i)], &right[packed(b, j + across)], sign(a, b),
                                          out((a + b) % 2) + i * out_stride + across, out_stride,
                                          &right[packed(b, j)] + (block + i) * panel);
          }
        }
      }
    });
  }

  // Meanwhile it fetches `out`, and a share of the next panel from `ahead` on, a few lines at a time.
  template <class Width, std::size_t Rows>
  KITH_IN_KERNEL static void subtract_product(const double* left, const double* right, double factor, double* out,
                                              std::size_t stride, const double* ahead) {
    using Vector = typename Width::Vector;
    Vector sums[3 * Rows] = {};  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
    for (std::size_t row = 0; row < Rows; ++row) {
      for (std::size_t part = 0; part < 3; ++part) {
        __builtin_prefetch(out + row * stride + part * Width::doubles, 1);
        __builtin_prefetch(ahead + row * panel + part * 8, 0, 2);
      }
#pragma GCC unroll 2
      for (std::size_t k = 0; k < block / Rows; ++k, left += panel, right += panel) {
#pragma GCC unroll 24
        for (std::size_t i = 0; i < 3 * Rows; ++i)
          Width::add_product(sums[i], left[i / 3], reinterpret_cast<const Vector*>(right)[i % 3]);
      }
    }
#pragma GCC unroll 24
    for (std::size_t i = 0; i < 3 * Rows; ++i)
      Width::add_product(reinterpret_cast<Vector*>(out + i / 3 * stride)[i % 3], -factor, sums[i]);
  }

  void mirror(std::size_t first) {
    for (std::size_t plane = 0; plane < planes; ++plane) {
      for (std::size_t top = first; top < padded_; top += 8) {
        for (std::size_t j = first; j < first + block; ++j) {
          for (std::size_t i = std::max(top, j + 1); i < top + 8; ++i) row(plane, j)[i] = row(plane, i)[j];
        }
      }
    }
  }

  template <class Width>
  static void sum_terms(std::span<const Term> terms, std::size_t begin, double* out) {
    using Vector = typename Width::Vector;
    constexpr std::size_t parts = 12;
    for (std::size_t first = 0; first < chunk; first += parts * Width::doubles) {
      Vector sums[parts] = {};  // NOLINT(modernize-avoid-c-arrays)
      for (const auto [values, factor] : terms) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < parts; ++i)
          sums[i] += factor * reinterpret_cast<const Vector*>(values + begin + first)[i];
      }
#pragma GCC unroll 12
      for (std::size_t i = 0; i < parts; ++i) reinterpret_cast<Vector*>(out + first)[i] = sums[i];
    }
  }

  std::size_t size_, padded_, stride_;
  Simd simd_;
  Buffer<double> values_;
};

}  // namespace kith::inverse
