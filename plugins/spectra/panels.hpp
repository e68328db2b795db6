// Long vectors, eight side by side, so that a product reads each entry of a sparse matrix once for all eight. Every
// width of the processor's vectors gives the same bits.
#pragma once

#include <kith/detail/simd.hpp>
#include <kith/sdk/host.hpp>
#include <kith/sdk/sparse_rows.hpp>

#include <Eigen/Core>

namespace spectra {

inline constexpr Eigen::Index panel_width = 8;

// A matrix of eight columns: [row · 8 + column].
using Panel = kith::Buffer<double>;
using PanelRow = Eigen::Array<double, panel_width, 1>;
// A matrix of any number of columns. Those left over in its last panel are 0.
using Panels = std::vector<Panel>;

inline std::size_t panels_for(Eigen::Index columns) { return (columns + panel_width - 1) / panel_width; }
inline Eigen::Index columns_in(std::span<const Panel> panels) { return panel_width * std::ssize(panels); }
inline auto column_of(Panels& panels, Eigen::Index column) {
  Panel& panel = panels[column / panel_width];
  return Eigen::Map<Eigen::VectorXd, 0, Eigen::InnerStride<panel_width>>(panel.data() + column % panel_width,
                                                                         std::ssize(panel) / panel_width);
}

// A matrix divided by its greatest magnitude, so that its square neither overflows nor vanishes.
struct ScaledMatrix {
  explicit ScaledMatrix(const kith::SparseRows& matrix);

  const kith::SparseRows& rows;
  double unit = 0;
  bool is_all_ones = false;  // as for most networks; a product then reads a third as much
};

// to = matrix · from
void multiply(const ScaledMatrix& matrix, const Panel& from, Panel& to, kith::Simd simd);
// to = a·x + b·y + c·to, with a `b` for each column. Returns the columns' squared lengths.
PanelRow mix(double a, const Panel& x, const PanelRow& b, const Panel& y, double c, Panel& to, kith::Simd simd);
// Takes out what lies in the span of `basis`, whose columns are orthonormal or 0.
void project_away(std::span<const Panel> basis, Panel& panel, kith::Simd simd);

// leftᵀ · right, which the caller knows to be symmetric.
Eigen::MatrixXd symmetric_products(kith::Host host, const Panels& left, const Panels& right);
// to = from · factors
void combine(kith::Host host, const Panels& from, const Eigen::MatrixXd& factors, Panels& to);

}  // namespace spectra
