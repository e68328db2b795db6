#include "panels.hpp"

#include <kith/detail/simd/fused.hpp>

#include <array>

namespace spectra {
namespace {

using Eigen::Index;
using kith::Simd;

constexpr std::size_t eight = panel_width;
constexpr std::size_t piece = 128 * eight;  // of a panel, which stays in the nearest cache

// A row for each column of some panels, and a column for each of one panel's.
using PanelFactors = Eigen::Matrix<double, Eigen::Dynamic, panel_width, Eigen::RowMajor>;

// A row of a panel, in registers.
template <class Width>
struct Row {
  using Vector = typename Width::Vector;
  static constexpr std::size_t parts = eight / Width::doubles;

  KITH_IN_KERNEL void load(const double* from) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < parts; ++i) part[i] = reinterpret_cast<const Vector*>(from)[i];
  }
  KITH_IN_KERNEL void add(double factor, const double* row) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < parts; ++i)
      Width::add_product(part[i], factor, reinterpret_cast<const Vector*>(row)[i]);
  }
  KITH_IN_KERNEL void store(double* to, double factor = 1) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < parts; ++i) reinterpret_cast<Vector*>(to)[i] = factor * part[i];
  }

  Vector part[parts] = {};  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
};

// sums += leftᵀ · right, eight by eight. Eight registers of sums hide the latency of adding.
template <class Width>
KITH_IN_KERNEL void add_inner_products(const double* left, std::span<const double> right, double* sums) {
  constexpr std::size_t together = Width::doubles;
  for (std::size_t first = 0; first < eight; first += together) {
    std::array<Row<Width>, together> rows;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < together; ++i) rows[i].load(sums + (first + i) * eight);
    for (std::size_t at = 0; at < right.size(); at += eight) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < together; ++i) rows[i].add(left[at + first + i], &right[at]);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < together; ++i) rows[i].store(sums + (first + i) * eight);
  }
}

// leftᵀ · right
PanelFactors inner_products(std::span<const Panel> left, const Panel& right, Simd simd) {
  PanelFactors products = PanelFactors::Zero(columns_in(left), panel_width);
  kith::with_fused_vectors(simd, [left, &right, sums = products.data()]<class Width>(Width) {
    for (std::size_t first = 0; first < right.size(); first += piece) {
      const std::span<const double> some(&right[first], std::min(piece, right.size() - first));
      for (std::size_t i = 0; i < left.size(); ++i)
        add_inner_products<Width>(&left[i][first], some, sums + i * eight * eight);
    }
  });
  return products;
}

// to += from · factors
void add_combination(std::span<const Panel> from, const PanelFactors& factors, std::span<double> to, Simd simd) {
  kith::with_fused_vectors(simd, [from, to, all = factors.data()]<class Width>(Width) {
    for (std::size_t first = 0; first < to.size(); first += piece) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        alignas(64) std::array<double, eight * eight> own;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::copy_n(all + i * own.size(), own.size(), own.begin());
        const double* const given = from[i].data();
        for (std::size_t at = first; at < std::min(first + piece, to.size()); at += eight) {
          Row<Width> sum;
          sum.load(&to[at]);
#pragma GCC unroll 8
          for (std::size_t column = 0; column < eight; ++column) sum.add(given[at + column], &own[column * eight]);
          sum.store(&to[at]);
        }
      }
    }
  });
}

// to = factor · matrix · from, where the matrix has value_at(entry).
template <class Width>
KITH_IN_KERNEL void multiply_rows(const kith::SparseRows& matrix, auto value_at, const double* from, double factor,
                                  double* to) {
  const std::span<const std::uint64_t> offsets = matrix.offsets;
  const kith::Node* const columns = matrix.columns.data();
  for (std::size_t row = 0; row + 1 < offsets.size(); ++row) {
    Row<Width> even, odd;  // two sums hide the latency of adding
    std::uint64_t i = offsets[row];
    for (; i + 1 < offsets[row + 1]; i += 2) {
      even.add(value_at(i), from + columns[i] * eight);
      odd.add(value_at(i + 1), from + columns[i + 1] * eight);
    }
    if (i < offsets[row + 1]) even.add(value_at(i), from + columns[i] * eight);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < Row<Width>::parts; ++part) even.part[part] += odd.part[part];
    even.store(to + row * eight, factor);
  }
}

}  // namespace

ScaledMatrix::ScaledMatrix(const kith::SparseRows& matrix) : rows(matrix) {
  for (const double value : matrix.values) unit = std::max(unit, std::abs(value));
  is_all_ones = std::ranges::all_of(matrix.values, [this](double value) { return value == unit; });
}

void multiply(const ScaledMatrix& matrix, const Panel& from, Panel& to, Simd simd) {
  to.resize(matrix.rows.size() * eight);
  const auto one = [](std::uint64_t /*entry*/) { return 1.0; };
  const auto stored = [values = matrix.rows.values.data()](std::uint64_t entry) { return values[entry]; };
  kith::with_fused_vectors(simd, [&]<class Width>(Width) {
    matrix.is_all_ones ? multiply_rows<Width>(matrix.rows, one, from.data(), 1, to.data())
                       : multiply_rows<Width>(matrix.rows, stored, from.data(), 1 / matrix.unit, to.data());
  });
}

PanelRow mix(double a, const Panel& x, const PanelRow& b, const Panel& y, double c, Panel& to, Simd simd) {
  PanelRow squares;
  kith::with_vectors(simd, [=, &squares, xs = x.data(), ys = y.data(), all = std::span(to)]<class Width>(Width) {
    using Vector = typename Width::Vector;
    Row<Width> own, sums;
    own.load(b.data());
    for (std::size_t at = 0; at < all.size(); at += eight) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Row<Width>::parts; ++i) {
        Vector* const result = reinterpret_cast<Vector*>(&all[at]) + i;
        const Vector mixed = a * reinterpret_cast<const Vector*>(xs + at)[i] +
                             own.part[i] * reinterpret_cast<const Vector*>(ys + at)[i] + c * *result;
        *result = mixed;
        sums.part[i] += mixed * mixed;
      }
    }
    sums.store(squares.data());
  });
  return squares;
}

void project_away(std::span<const Panel> basis, Panel& panel, Simd simd) {
  if (!basis.empty()) add_combination(basis, -inner_products(basis, panel, simd), panel, simd);
}

Eigen::MatrixXd symmetric_products(kith::Host host, const Panels& left, const Panels& right) {
  Eigen::MatrixXd upper(columns_in(left), columns_in(left));
  host.parallel_for(right.size(), [&](std::uint64_t task, unsigned /*thread*/) {
    const std::span<const Panel> some = std::span(left).first(left.size() - task);
    upper.block(0, columns_in(some) - panel_width, columns_in(some), panel_width) =
        inner_products(some, right[some.size() - 1], host.vector_bits());
  });
  return upper.selfadjointView<Eigen::Upper>();
}

void combine(kith::Host host, const Panels& from, const Eigen::MatrixXd& factors, Panels& to) {
  to.resize(panels_for(factors.cols()));
  host.parallel_for(to.size(), [&](std::uint64_t task, unsigned /*thread*/) {
    const Index first = panel_width * static_cast<Index>(task);
    const Index count = std::min(panel_width, factors.cols() - first);
    PanelFactors own = PanelFactors::Zero(columns_in(from), panel_width);
    own.topLeftCorner(factors.rows(), count) = factors.middleCols(first, count);
    to[task].assign(from[0].size(), 0);
    add_combination(from, own, to[task], host.vector_bits());
  });
}

}  // namespace spectra
