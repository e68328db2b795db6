#include <Eigen/Dense>

#include <functional>
#include <map>

#include "oracles.hpp"

namespace kith::test {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

double ratio(double top, double bottom) { return bottom == 0 ? 0 : top / bottom; }

Vector each(const Vector& values, const std::function<double(double)>& map) { return values.unaryExpr(map); }
Matrix times(const Matrix& a, const Matrix& b) { return a * b; }

struct Dense {
  explicit Dense(Graph graph) : n(graph.nodes()), a(Matrix::Zero(n, n)) {
    for (Node x = 0; x < graph.nodes(); ++x) {
      for (const Node y : graph.neighbours(x)) a(x, y) = 1;
    }
    k = a.rowwise().sum();
  }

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

  Matrix superposed(const Vector& influence, unsigned first, unsigned last) const {
    Matrix sum = Matrix::Zero(n, n);
    for (unsigned length = first; length <= last; ++length) sum += power(transition(), length);
    return by_pair([&](auto x, auto y) { return ratio(influence[x] * sum(x, y) + influence[y] * sum(y, x), k.sum()); });
  }

  Eigen::Index n;
  Matrix a;
  Vector k;
};

Matrix reg(const Dense& g, Point p) {
  return g.by_degrees([&](double x, double y) { return ratio(1, std::sqrt(x * y + p["smoothing"])); });
}

Matrix dfpa(const Dense& g, Point p) {
  return g.by_degrees(
      [&](double x, double y) { return ratio(std::max(x, y) + p["smoothing"], std::min(x, y) + p["smoothing"]); });
}

Matrix lw(const Dense& g, Point p) { return g.power(g.a, p.whole("k")) + g.power(g.a, p.whole("k") + 1); }

Matrix hem(const Dense& g, Point p) {
  const Matrix regular = reg(g, p);
  const Matrix different = dfpa(g, p);
  const Matrix walks = lw(g, p);
  return g.by_pair([&](auto x, auto y) {
    return std::pow(regular(x, y), p["alpha"]) * std::pow(different(x, y), 1 - p["alpha"]) *
           (walks(x, y) + p["smoothing"]);
  });
}

Matrix dhin(const Dense& g, Point p, double beta) {
  const auto gather = [&](const Vector& own) -> Vector {
    if (p.choice("aggregate") == "own") return own;
    return times(p.choice("aggregate") == "mean" ? g.transition() : g.a, own);
  };
  const Vector k = each(gather(g.k), [&](double value) { return std::pow(value, beta * p["power"]); });
  const Vector h = each(gather(g.h_index()), [&](double value) { return std::pow(value, (1 - beta) * p["power"]); });
  return g.superposed(k.cwiseProduct(h), 2, p.whole("t"));
}

using Oracle = Matrix (*)(const Dense&, Point);

const std::map<std::string, Oracle>& oracles() {
  static const std::map<std::string, Oracle> all{
      {"cn", [](const Dense& g, Point) { return g.power(g.a, 2); }},
      {"pairwise_cn", [](const Dense& g, Point) { return g.power(g.a, 2); }},
      {"plain_c", [](const Dense& g, Point) { return g.by_degrees(std::plus<>()); }},
      {"aa",
       [](const Dense& g, Point) { return g.shared(each(g.k, [](double k) { return k < 2 ? 0 : 1 / std::log(k); })); }},
      {"ra", [](const Dense& g, Point) { return g.shared(each(g.k, [](double k) { return ratio(1, k); })); }},
      {"pa", [](const Dense& g, Point) { return g.by_degrees(std::multiplies<>()); }},
      {"reg", reg},
      {"dfpa", dfpa},
      {"lw", lw},
      {"hem", hem},
      {"srw", [](const Dense& g, Point p) { return g.superposed(g.k, 2, p.whole("t")); }},
      {"hin", [](const Dense& g, Point p) { return dhin(g, p, 0.5); }},
      {"dhin", [](const Dense& g, Point p) { return dhin(g, p, p["beta"]); }},
  };
  return all;
}

}  // namespace

bool has_oracle(const std::string& index) { return oracles().contains(index); }

std::vector<double> naive_scores(const Spec& index, Graph graph) {
  const Matrix scores =
      oracles().at(index.plugin->name())(Dense(graph), Point(index.plugin->parameters(), index.values.data()));
  return {scores.data(), scores.data() + scores.size()};
}

}  // namespace kith::test
