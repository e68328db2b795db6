// The largest eigenvalue λ of the adjacency matrix, by Lanczos's method from the vector of ones. On paths and lattices
// the next eigenvalues are so near that this takes as many steps as there are nodes. Such graphs factor cheaply, and
// for a σ just above λ, the eigenvalues of (σ·I − A)⁻¹ are far apart.
#pragma once

#include <kith/detail/inverse/factor.hpp>

#include <cfloat>
#include <cmath>
#include <numeric>
#include <optional>

namespace kith::inverse {

// Of a symmetric tridiagonal matrix, by bisection: λ·I − T has only positive pivots when λ is above every eigenvalue.
inline double largest_eigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside, double low,
                                 double high) {
  for (double middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2) {
    double pivot = middle - diagonal[0];
    for (std::size_t i = 1; i < diagonal.size() && pivot > 0; ++i)
      pivot = middle - diagonal[i] - beside[i - 1] * beside[i - 1] / pivot;
    (pivot > 0 ? high : low) = middle;
  }
  return low;
}

struct Eigenvalue {
  double value = 0;
  double last_gain = 0;  // 0 once it has converged
};

// add_product(from, to) adds the matrix times `from` to `to`. The eigenvalue is below `bound`.
template <class AddProduct>
Eigenvalue lanczos(Host host, Node size, const AddProduct& add_product, double bound, double tolerance,
                   double most_steps) {
  std::vector<double> current(size, 1 / std::sqrt(size));
  std::vector<double> other(size);  // the vector before, and then the next
  std::vector<double> diagonal;
  std::vector<double> beside;
  double value = 0;
  for (std::size_t next_look = 10;;) {
    host.stop_if_cancelled();
    for (double& entry : other) entry = beside.empty() ? 0 : -beside.back() * entry;
    add_product(current, other);
    const double along = std::inner_product(other.begin(), other.end(), current.begin(), 0.0);
    double squares = 0;
    for (Node x = 0; x < size; ++x) {
      other[x] -= along * current[x];
      squares += other[x] * other[x];
    }
    diagonal.push_back(along);
    beside.push_back(std::sqrt(squares));
    const bool exhausted = beside.back() < 1e-10;
    if (exhausted || diagonal.size() == next_look) {
      const double before = value;
      value = largest_eigenvalue(diagonal, beside, before, bound);
      if (exhausted || value - before <= tolerance * value) return {value};
      if (static_cast<double>(diagonal.size()) >= most_steps) return {value, value - before};
      next_look += next_look / 2;
    }
    for (double& entry : other) entry /= beside.back();
    current.swap(other);
  }
}

// It is computed when it is first asked for.
class SpectralRadius {
 public:
  SpectralRadius(Host host, Graph graph, const Pattern& pattern) : host_(host), graph_(graph), pattern_(pattern) {}

  double operator()() const {
    if (!value_) value_ = graph_.edges() == 0 ? 0 : find();
    return *value_;
  }

 private:
  double find() const {
    double unit = graph_.weighted() ? DBL_MIN : 1;  // the greatest weight, so that the tolerances hold at any scale
    for (Node x = 0; x < graph_.nodes(); ++x) {
      for (const double weight : graph_.weights(x)) unit = std::max(unit, weight);
    }
    const auto add_neighbours = [this, unit](const std::vector<double>& from, std::vector<double>& to) {
      for (Node x = 0; x < graph_.nodes(); ++x) {
        double sum = to[x];
        const std::span<const Node> around = graph_.neighbours(x);
        if (graph_.weighted()) {
          for (std::size_t i = 0; i < around.size(); ++i) sum += graph_.weights(x)[i] / unit * from[around[i]];
        } else {
          for (const Node y : around) sum += from[y];
        }
        to[x] = sum;
      }
    };
    const double nodes = graph_.nodes();
    const double step_seconds = costs::lanczos_step(nodes, static_cast<double>(graph_.edges()));
    const double solve_seconds = costs::lone_solve(nodes, static_cast<double>(pattern_.entries()));
    const double most_steps = std::max(150.0, (2 * pattern_.factor_seconds() + 50 * solve_seconds) / step_seconds);
    const Eigenvalue rough = lanczos(host_, graph_.nodes(), add_neighbours, nodes, 1e-13, most_steps);
    std::optional<double> exact = rough.last_gain == 0 ? std::optional(rough.value) : std::nullopt;
    for (double margin = 8 * rough.last_gain; !exact; margin *= 16)
      exact = by_solves(rough.value + margin, margin, unit);
    return *exact * unit;
  }

  // Nothing unless `shift` is above λ, which it is if and only if (σ·I − A)⁻¹ makes the ones positive.
  std::optional<double> by_solves(double shift, double margin, double unit) const {
    Factor<double> factor(host_, pattern_, [shift](Node /*x*/) { return shift; }, -1 / unit, false);
    factor.invert_tail(host_);
    Tile<double> tile(pattern_.size());
    const auto add_solution = [&](const std::vector<double>& from, std::vector<double>& to) {
      for (Node place = 0; place < pattern_.size(); ++place) tile.set(place, 0, margin * from[place]);
      factor.solve(tile);
      for (Node place = 0; place < pattern_.size(); ++place) to[place] += tile.get(place, 0);
    };
    std::vector<double> solution(pattern_.size());
    add_solution(std::vector<double>(pattern_.size(), 1), solution);
    if (!std::ranges::all_of(solution, [](double entry) { return entry > 0 && std::isfinite(entry); }))
      return std::nullopt;
    return shift - margin / lanczos(host_, pattern_.size(), add_solution, 1e18, 1e-14 * shift / margin, HUGE_VAL).value;
  }

  Host host_;
  Graph graph_;
  const Pattern& pattern_;
  mutable std::optional<double> value_;
};

}  // namespace kith::inverse
