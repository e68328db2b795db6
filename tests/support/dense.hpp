// A graph as dense matrices, and the quantities that the formulas share.
#pragma once

#include <kith/sdk/sparse_rows.hpp>

#include <Eigen/Dense>

#include <functional>
#include <utility>
#include <vector>

namespace kith::test {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

inline double ratio(double top, double bottom) { return bottom == 0 ? 0 : top / bottom; }

inline Vector each(const Vector& values, const std::function<double(double)>& map) { return values.unaryExpr(map); }
inline Matrix times(const Matrix& a, const Matrix& b) { return a * b; }
inline Matrix inverse(const Matrix& a) { return a.inverse(); }

struct Dense {
  explicit Dense(Graph graph) : n(graph.nodes()), a(Matrix::Zero(n, n)) {
    for (Node x = 0; x < graph.nodes(); ++x) {
      for (const Node y : graph.neighbours(x)) a(x, y) = 1;
      lists.push_back(graph.neighbours(x));
    }
    k = a.rowwise().sum();
    first_side = graph.first_side();
    if (graph.attributes() == nullptr) return;
    const SparseRows given = attributes_of(graph);
    attributes = Matrix::Zero(given.size(), given.width);
    for (Node x = 0; x < given.size(); ++x) {
      for (std::size_t i = 0; i < given.length(x); ++i) attributes(x, given.columns_of(x)[i]) = given.values_of(x)[i];
    }
  }

  explicit Dense(const Matrix& weights) : n(weights.rows()), a(weights), k(weights.rowwise().sum()) {}

  Matrix by_pair(const std::function<double(Eigen::Index, Eigen::Index)>& score) const {
    return Matrix::NullaryExpr(n, n, score);
  }
  Matrix by_degrees(const std::function<double(double, double)>& score) const {
    return by_pair([&](auto x, auto y) { return score(k[x], k[y]); });
  }
  Matrix identity() const { return Matrix::Identity(n, n); }
  Matrix power(const Matrix& base, unsigned exponent) const {
    return exponent == 0 ? identity() : times(base, power(base, exponent - 1));
  }
  Matrix shared(const Vector& weight) const { return times(a, weight.asDiagonal() * a); }
  Matrix transition() const {
    return by_pair([&](auto x, auto y) { return ratio(a(x, y), k[x]); });
  }

  Vector h_index() const {
    Vector h = Vector::Zero(n);
    for (Eigen::Index x = 0; x < n; ++x) {
      const auto with_degree = [&](double least) {
        return a.col(x).dot(each(k, [least](double degree) { return degree >= least ? 1 : 0; }));
      };
      while (with_degree(h[x] + 1) >= h[x] + 1) ++h[x];
    }
    return h;
  }

  Matrix laplacian() const { return Matrix(k.asDiagonal()) - a; }
  double radius() const {
    return Eigen::SelfAdjointEigenSolver<Matrix>(a, Eigen::EigenvaluesOnly).eigenvalues()[n - 1];
  }

  Vector coreness() const {
    Vector core = Vector::Zero(n);
    Vector alive = Vector::Ones(n);
    for (int level = 1; alive.sum() > 0; ++level) {
      for (double before = -1; std::exchange(before, alive.sum()) != alive.sum();) {
        alive = alive.cwiseProduct(each(times(a, alive), [level](double left) { return left >= level ? 1 : 0; }));
      }
      core += alive;
    }
    return core;
  }

  Matrix superposed(const Vector& influence, unsigned first, unsigned last) const {
    Matrix sum = Matrix::Zero(n, n);
    for (unsigned length = first; length <= last; ++length) sum += power(transition(), length);
    return by_pair([&](auto x, auto y) { return ratio(influence[x] * sum(x, y) + influence[y] * sum(y, x), k.sum()); });
  }

  Eigen::Index n, first_side = 0;
  Matrix a, attributes;
  Vector k;
  std::vector<std::span<const Node>> lists;
};

}  // namespace kith::test
