#pragma once

#include <kith/sdk/graph.hpp>

#include <cmath>
#include <vector>

namespace kith {
namespace detail {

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

}  // namespace detail

// The largest eigenvalue of the adjacency matrix, by Lanczos's method from the vector of ones.
inline double spectral_radius(Graph graph) {
  if (graph.edges() == 0) return 0;
  std::vector<double> current(graph.nodes(), 1 / std::sqrt(graph.nodes()));
  std::vector<double> other(graph.nodes());  // the vector before, and then the next
  std::vector<double> diagonal;
  std::vector<double> beside;
  double radius = 0;
  for (std::size_t next_look = 10;;) {
    double along = 0;
    for (Node x = 0; x < graph.nodes(); ++x) {
      double sum = beside.empty() ? 0 : -beside.back() * other[x];
      for (const Node y : graph.neighbours(x)) sum += current[y];
      other[x] = sum;
      along += sum * current[x];
    }
    double squares = 0;
    for (Node x = 0; x < graph.nodes(); ++x) {
      other[x] -= along * current[x];
      squares += other[x] * other[x];
    }
    diagonal.push_back(along);
    beside.push_back(std::sqrt(squares));
    const bool exhausted = beside.back() < 1e-10;
    if (exhausted || diagonal.size() == next_look) {
      const double before = radius;
      radius = detail::largest_eigenvalue(diagonal, beside, before, graph.nodes());
      if (exhausted || radius - before <= 1e-13 * radius) return radius;
      next_look += next_look / 2;
    }
    for (double& value : other) value /= beside.back();
    current.swap(other);
  }
}

}  // namespace kith
