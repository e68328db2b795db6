#include "low_rank.hpp"

#include <Spectra/SymEigsSolver.h>
#include <Eigen/Eigenvalues>

#include <functional>

namespace spectra {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using kith::Node;
using kith::SparseRows;

// Below this share of the greatest, an eigenvalue is 0, and two are equal.
constexpr double negligible = 1e-9;

// to = factor · matrix · from
void multiply(const SparseRows& matrix, const double* from, double* to, double factor = 1) {
  const Node* const columns = matrix.columns.data();
  const double* const values = matrix.values.data();
  for (Node row = 0; row < matrix.size(); ++row) {
    double sum = 0;
    for (std::uint64_t i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i) sum += values[i] * from[columns[i]];
    to[row] = factor * sum;
  }
}

// Spectra's tolerances are absolute near 0, so matrices are divided by this.
double unit_of(const SparseRows& matrix) {
  double largest = 0;
  for (const double value : matrix.values) largest = std::max(largest, std::abs(value));
  return largest;
}

// A symmetric matrix, as Spectra wants it.
struct Operator {
  using Scalar = double;

  kith::Host host;
  Index size;
  std::function<void(const double*, double*)> product;

  Index rows() const { return size; }
  Index cols() const { return size; }
  void perform_op(const double* from, double* to) const {
    host.stop_if_cancelled();
    product(from, to);
  }
};

Eigenpairs keep_greatest(const Eigen::VectorXd& values, const MatrixXd& vectors, Index count) {
  std::vector<Index> order(static_cast<std::size_t>(values.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](Index i) { return std::abs(values[i]); });
  Eigenpairs pairs;
  for (const Index i : std::span(order).first(static_cast<std::size_t>(count))) {
    if (count < vectors.rows() && std::abs(values[i]) <= negligible * std::abs(values[order[0]])) break;
    pairs.values.push_back(values[i]);
    pairs.vectors.insert(pairs.vectors.end(), vectors.col(i).data(), vectors.col(i).data() + vectors.rows());
  }
  return pairs;
}

struct Lanczos : Spectra::SymEigsSolver<Operator> {
  using SymEigsSolver::SymEigsSolver;

  bool converges_within(int restarts) {
    init();
    compute(Spectra::SortRule::LargestMagn, restarts, negligible);
    return info() == Spectra::CompInfo::Successful;
  }
  // Each is at most the size of the eigenvalue that it stands for.
  Eigen::VectorXd sizes_so_far() const { return m_ritz_val.head(m_nev).cwiseAbs(); }
};

// Where eigenvalues crowd, Lanczos's method takes many steps, and spends them on keeping its basis orthogonal. A
// Chebyshev polynomial of the matrix has the same eigenvectors, and spreads the eigenvalues beyond `least` far apart.
// An odd degree keeps their signs and the order of their sizes.
Operator spread_apart(const Operator& matrix, double least, double greatest) {
  constexpr double most_growth = 12;  // in powers of e, which cost the smaller eigenvalues their last digits
  const double affordable = most_growth / std::acosh(1.01 * greatest / least);
  if (!(affordable >= 3)) return matrix;
  const int degree = (static_cast<int>(std::min(affordable, 41.0)) - 1) | 1;
  const double edge = least / std::cosh(1.0 / degree);
  const auto product = [=, before = Eigen::VectorXd(), image = Eigen::VectorXd(matrix.size)](const double* from,
                                                                                             double* to) mutable {
    Eigen::Map<Eigen::VectorXd> current(to, matrix.size);
    before = Eigen::Map<const Eigen::VectorXd>(from, matrix.size);
    matrix.perform_op(from, to);
    current /= edge;
    for (int step = 1; step < degree; ++step) {
      matrix.perform_op(to, image.data());
      for (Index i = 0; i < matrix.size; ++i) before[i] = std::exchange(to[i], 2 / edge * image[i] - before[i]);
    }
  };
  return {matrix.host, matrix.size, product};
}

Eigenpairs solve(Operator matrix, Index count) {
  const Index size = matrix.size;
  count = std::min(count, size);
  const Index basis = std::max<Index>(2 * count + 1, 20);
  const bool is_small = size <= std::max<Index>(200, basis);
  matrix.host.require_memory(8.0 * static_cast<double>(size * (is_small ? 3 * size : 2 * basis + 2 * count)),
                             "the eigenvectors");
  if (is_small) {
    MatrixXd whole(size, size);
    Eigen::VectorXd unit = Eigen::VectorXd::Zero(size);
    for (Index i = 0; i < size; ++i) {
      unit[i] = 1;
      matrix.perform_op(unit.data(), whole.col(i).data());
      unit[i] = 0;
    }
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(whole);
    return keep_greatest(solver.eigenvalues(), solver.eigenvectors(), count);
  }
  Operator spread = matrix;
  {
    Lanczos plain(matrix, count, basis);
    if (plain.converges_within(8)) return keep_greatest(plain.eigenvalues(), plain.eigenvectors(), count);
    spread = spread_apart(matrix, plain.sizes_so_far().minCoeff(), plain.sizes_so_far().maxCoeff());
  }
  Lanczos solver(spread, count, basis);
  if (!solver.converges_within(1000))
    throw kith::undefined("the eigenvalues lie too close together to be found; give another `rank`");
  const MatrixXd vectors = solver.eigenvectors();
  Eigen::VectorXd values(count), image(size);
  for (Index i = 0; i < count; ++i) {
    matrix.perform_op(vectors.col(i).data(), image.data());
    values[i] = vectors.col(i).dot(image);
  }
  return keep_greatest(values, vectors, count);
}

// Each of these vectors becomes a column, times its factor.
SparseRows as_columns(const std::vector<std::pair<const double*, double>>& vectors, Node size) {
  SparseRows rows{static_cast<Node>(vectors.size())};
  rows.columns.reserve(vectors.size() * size);
  rows.values.reserve(vectors.size() * size);
  for (Node x = 0; x < size; ++x) {
    for (Node column = 0; column < rows.width; ++column)
      rows.add(column, vectors[column].first[x] * vectors[column].second);
    rows.end_row();
  }
  return rows;
}

}  // namespace

Eigenpairs greatest_eigenpairs(kith::Host host, const SparseRows& matrix, unsigned count) {
  const double unit = unit_of(matrix);
  if (unit == 0) return {};
  Eigenpairs pairs = solve(
      {host, matrix.size(), [&](const double* from, double* to) { multiply(matrix, from, to, 1 / unit); }}, count);
  for (double& value : pairs.values) value *= unit;
  // What rounding leaves at a node with no edge would be ranked as if it meant something.
  for (std::size_t i = 0; i < pairs.vectors.size() && count < matrix.size(); ++i) {
    if (matrix.length(static_cast<Node>(i % matrix.size())) == 0) pairs.vectors[i] = 0;
  }
  return pairs;
}

// The eigenvectors of a repeated eigenvalue are any basis of their space. The one that the change picks is that in
// which it is diagonal.
void perturb(Eigenpairs& pairs, const SparseRows& change) {
  const auto count = static_cast<Index>(pairs.values.size());
  Eigen::Map<MatrixXd> vectors(pairs.vectors.data(), change.size(), count);
  const std::vector<double> values = pairs.values;
  std::vector<bool> done(values.size());
  for (std::size_t first = 0; first < values.size(); ++first) {
    std::vector<std::size_t> equal;
    for (std::size_t i = first; i < values.size() && !done[first]; ++i) {
      if (!done[i] && std::abs(values[i] - values[first]) <= negligible * std::abs(values[0])) equal.push_back(i);
    }
    if (equal.empty()) continue;
    const auto size = static_cast<Index>(equal.size());
    MatrixXd space(change.size(), size);
    MatrixXd changed(change.size(), size);
    for (Index i = 0; i < size; ++i) {
      space.col(i) = vectors.col(static_cast<Index>(equal[i]));
      multiply(change, space.col(i).data(), changed.col(i).data());
    }
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(MatrixXd(space.transpose().lazyProduct(changed)));
    changed.noalias() = space * solver.eigenvectors();
    for (Index i = 0; i < size; ++i) {
      vectors.col(static_cast<Index>(equal[i])) = changed.col(i);
      pairs.values[equal[i]] = solver.eigenvalues()[i];
      done[equal[i]] = true;
    }
  }
}

kith::NodeVectors as_vectors(const std::vector<Eigenpairs>& all, Node nodes) {
  std::vector<std::pair<const double*, double>> columns;
  kith::Buffer<double> signs;
  for (const Eigenpairs& pairs : all) {
    for (std::size_t i = 0; i < pairs.values.size(); ++i) {
      columns.emplace_back(&pairs.vectors[i * nodes], std::sqrt(std::abs(pairs.values[i])));
      signs.push_back(pairs.values[i] < 0 ? -1 : 1);
    }
  }
  return {as_columns(columns, nodes), std::move(signs)};
}

// By the eigenvectors of M·Mᵀ or of Mᵀ·M, whichever is smaller.
Factors truncated_svd(kith::Host host, const SparseRows& matrix, unsigned rank) {
  host.require_memory(12 * static_cast<double>(matrix.values.size()) + 20.0 * rank * (matrix.size() + matrix.width),
                      "the singular vectors");
  const SparseRows transposed = matrix.transposed();
  const bool by_rows = matrix.size() < matrix.width;
  const SparseRows &near = by_rows ? matrix : transposed, &far = by_rows ? transposed : matrix;
  const double unit = unit_of(matrix);
  std::vector<double> between(far.size());
  const auto twice = [&](const double* from, double* to) {
    multiply(far, from, between.data(), 1 / unit);
    multiply(near, between.data(), to, 1 / unit);
  };
  Eigenpairs pairs = unit == 0 ? Eigenpairs() : solve({host, near.size(), twice}, rank);
  std::vector<double> images(pairs.values.size() * far.size());
  std::vector<std::pair<const double*, double>> left;
  std::vector<std::pair<const double*, double>> right;
  for (std::size_t i = 0; i < pairs.values.size() && pairs.values[i] > negligible * pairs.values[0]; ++i) {
    // Each side is found from the other, so that an empty row or column gets exact zeros.
    const double value = unit * std::sqrt(pairs.values[i]);
    double* const own = &pairs.vectors[i * near.size()];
    double* const image = &images[i * far.size()];
    multiply(far, own, image, 1 / value);
    multiply(near, image, own, 1 / value);
    left.emplace_back(by_rows ? own : image, value);
    right.emplace_back(by_rows ? image : own, 1);
  }
  return {as_columns(left, matrix.size()), as_columns(right, matrix.width)};
}

}  // namespace spectra
