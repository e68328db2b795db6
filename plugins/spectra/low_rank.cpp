#include "low_rank.hpp"

#include <Eigen/Eigenvalues>

#include "subspace.hpp"

namespace spectra {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using kith::Node;
using kith::SparseRows;

Panels times(kith::Host host, const ScaledMatrix& matrix, const Panels& vectors) {
  Panels images(vectors.size());
  host.parallel_for(vectors.size(), [&](std::uint64_t panel, unsigned /*thread*/) {
    multiply(matrix, vectors[panel], images[panel], host.vector_bits());
  });
  return images;
}

Panels as_panels(const MatrixXd& matrix) {
  Panels panels(panels_for(matrix.cols()), Panel(matrix.rows() * panel_width, 0));
  for (Index column = 0; column < matrix.cols(); ++column) column_of(panels, column) = matrix.col(column);
  return panels;
}

MatrixXd as_matrix(Panels panels, Index rows, Index columns) {
  MatrixXd matrix(rows, columns);
  for (Index column = 0; column < columns; ++column) matrix.col(column) = column_of(panels, column);
  return matrix;
}

// A matrix is decomposed whole if it is small, or if that costs less than the products that it saves. Iterating
// multiplies each vector some twenty times.
bool is_best_whole(const SparseRows& matrix, Index count) {
  const double size = matrix.size();
  const auto iterated = static_cast<double>(subspace_size(count));
  const double saved = (20 * iterated - size) * static_cast<double>(matrix.values.size());
  return size <= std::max(200.0, 2 * iterated) || 5 * size * size * size < saved;
}

// The eigenpairs in the order of their magnitudes, the greatest first.
std::pair<std::vector<double>, MatrixXd> decompose(const MatrixXd& symmetric) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(symmetric);
  std::vector<Index> order(static_cast<std::size_t>(symmetric.rows()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](Index i) { return std::abs(solver.eigenvalues()[i]); });
  std::vector<double> values;
  MatrixXd vectors(symmetric.rows(), symmetric.cols());
  for (const Index i : order) {
    vectors.col(std::ssize(values)) = solver.eigenvectors().col(i);
    values.push_back(solver.eigenvalues()[i]);
  }
  return {values, vectors};
}

// `product` multiplies by a symmetric matrix.
Eigenpairs decompose_whole(kith::Host host, Index size, Index count,
                           const std::function<Panels(const Panels&)>& product) {
  host.require_memory(32 * static_cast<double>(size * size), "the eigenvectors");
  auto [values, vectors] = decompose(as_matrix(product(as_panels(MatrixXd::Identity(size, size))), size, size));
  const auto counts = [least = negligible * std::abs(values[0])](double value) { return std::abs(value) > least; };
  if (count < size) values.resize(static_cast<std::size_t>(std::min(count, std::ranges::count_if(values, counts))));
  return {values, as_panels(vectors.leftCols(std::ssize(values)))};
}

// From the eigenvectors of a symmetric matrix's square, its own. Where λ and −λ straddle the rank, a vector stays a
// mix of the two, and then the greater part is kept.
Eigenpairs with_signs(kith::Host host, const ScaledMatrix& matrix, const Eigenpairs& of_square) {
  const Index count = std::ssize(of_square.values);
  const double least = std::sqrt(of_square.values.back());
  const MatrixXd products = symmetric_products(host, of_square.vectors, times(host, matrix, of_square.vectors));
  const auto [values, rotation] = decompose(products.topLeftCorner(count, count));
  Eigenpairs pairs{values, {}};
  combine(host, of_square.vectors, rotation, pairs.vectors);
  Panels images = times(host, matrix, pairs.vectors);
  for (Index i = 0; i < count; ++i) {
    if (std::abs(values[i]) > (1 + 1e-6) * least) continue;
    pairs.values[i] = std::copysign(std::max(std::abs(values[i]), least), values[i]);
    column_of(pairs.vectors, i) += column_of(images, i) / pairs.values[i];
    column_of(pairs.vectors, i).normalize();
  }
  return pairs;
}

// The first columns of these, each times its factor.
struct ScaledColumns {
  const Panels* vectors;
  std::vector<double> factors;
};

SparseRows side_by_side(const std::vector<ScaledColumns>& all, Node size) {
  SparseRows rows;
  for (const ScaledColumns& some : all) rows.width += static_cast<Node>(some.factors.size());
  rows.columns.reserve(std::size_t{rows.width} * size);
  rows.values.reserve(std::size_t{rows.width} * size);
  for (Node x = 0; x < size; ++x) {
    Node column = 0;
    for (const auto& [vectors, factors] : all) {
      for (std::size_t i = 0; i < factors.size(); ++i)
        rows.add(column++, (*vectors)[i / panel_width][x * panel_width + i % panel_width] * factors[i]);
    }
    rows.end_row();
  }
  return rows;
}

}  // namespace

Eigenpairs greatest_eigenpairs(kith::Host host, const SparseRows& matrix, unsigned count) {
  const ScaledMatrix scaled(matrix);
  if (scaled.unit == 0) return {};
  const auto product = [&](const Panels& vectors) { return times(host, scaled, vectors); };
  Eigenpairs pairs = is_best_whole(matrix, count)
                         ? decompose_whole(host, matrix.size(), count, product)
                         : with_signs(host, scaled, iterate_subspace(host, {scaled, scaled}, count));
  for (double& value : pairs.values) value *= scaled.unit;
  // What rounding leaves at a node with no edge would be ranked as if it meant something.
  for (Node x = 0; x < matrix.size() && count < matrix.size(); ++x) {
    if (matrix.length(x) > 0) continue;
    for (Panel& panel : pairs.vectors) std::fill_n(&panel[x * panel_width], panel_width, 0);
  }
  return pairs;
}

// The eigenvectors of a repeated eigenvalue are any basis of their space. The one that the change picks is that in
// which it is diagonal.
void perturb(kith::Host host, Eigenpairs& pairs, const SparseRows& change) {
  const std::vector<double> values = pairs.values;
  const Index count = std::ssize(values);
  const ScaledMatrix scaled(change);
  const MatrixXd products = symmetric_products(host, pairs.vectors, times(host, scaled, pairs.vectors));
  MatrixXd rotation = MatrixXd::Zero(count, count);
  std::vector<bool> done(values.size());
  for (Index first = 0; first < count; ++first) {
    std::vector<Index> equal;
    for (Index i = first; i < count && !done[first]; ++i) {
      if (!done[i] && std::abs(values[i] - values[first]) <= negligible * std::abs(values[0])) equal.push_back(i);
    }
    if (equal.empty()) continue;
    const auto [changes, basis] = decompose(products(equal, equal));
    rotation(equal, equal) = basis;
    for (std::size_t i = 0; i < equal.size(); ++i) {
      pairs.values[equal[i]] = scaled.unit * changes[i];
      done[equal[i]] = true;
    }
  }
  combine(host, std::exchange(pairs.vectors, {}), rotation, pairs.vectors);
}

kith::NodeVectors as_vectors(const std::vector<Eigenpairs>& all, Node nodes) {
  std::vector<ScaledColumns> columns;
  kith::Buffer<double> signs;
  for (const Eigenpairs& pairs : all) {
    columns.push_back({&pairs.vectors, {}});
    for (const double value : pairs.values) {
      columns.back().factors.push_back(std::sqrt(std::abs(value)));
      signs.push_back(value < 0 ? -1 : 1);
    }
  }
  return {side_by_side(columns, nodes), std::move(signs)};
}

// By the eigenvectors of M·Mᵀ or of Mᵀ·M, whichever is smaller.
Factors truncated_svd(kith::Host host, const SparseRows& matrix, unsigned rank) {
  host.require_memory(12 * static_cast<double>(matrix.values.size()) + 20.0 * rank * (matrix.size() + matrix.width),
                      "the singular vectors");
  const SparseRows transposed = matrix.transposed();
  const bool by_rows = matrix.size() < matrix.width;
  const ScaledMatrix near(by_rows ? matrix : transposed), far(by_rows ? transposed : matrix);
  const double unit = near.unit;
  if (unit == 0) return {side_by_side({}, matrix.size()), side_by_side({}, matrix.width)};
  const Squared squared{near, far};
  // Panel by panel, since the far side may be very long.
  const auto twice = [&](Panels vectors) {
    std::vector<Panel> between(host.threads());
    host.parallel_for(vectors.size(), [&](std::uint64_t panel, unsigned thread) {
      squared.multiply(vectors[panel], between[thread], vectors[panel], host.vector_bits());
    });
    return vectors;
  };
  const Eigenpairs squares = is_best_whole(near.rows, rank) ? decompose_whole(host, near.rows.size(), rank, twice)
                                                            : iterate_subspace(host, squared, rank);
  // Each side is found from the other, so that an empty row or column gets exact zeros.
  const Panels images = times(host, far, squares.vectors);
  const Panels own = times(host, near, images);
  ScaledColumns left{by_rows ? &own : &images, {}};
  ScaledColumns right{by_rows ? &images : &own, {}};
  for (const double square : squares.values) {
    if (square <= negligible * squares.values[0]) break;
    left.factors.push_back(by_rows ? unit / std::sqrt(square) : unit);
    right.factors.push_back(1 / (by_rows ? std::sqrt(square) : square));
  }
  return {side_by_side({left}, matrix.size()), side_by_side({right}, matrix.width)};
}

}  // namespace spectra
