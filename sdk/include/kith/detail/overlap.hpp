#pragma once

#include <kith/detail/costs.hpp>
#include <kith/detail/simd.hpp>
#include <kith/sdk/graph.hpp>

namespace kith {

// Graph::common_neighbours, by merging a pack against a pack where that pays.
template <class Visit>
void for_common_neighbours(Graph graph, Node x, Node y, Simd simd, Visit&& visit) {
  const std::span<const Node> a = graph.neighbours(x);
  const std::span<const Node> b = graph.neighbours(y);
  const bool merged = with_lanes(simd, [a, b, &visit]<class L>(L) {
    if (L::count == 1 || std::max(a.size(), b.size()) / costs::pack_merge_ratio > std::min(a.size(), b.size()))
      return false;
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
      // Absent lanes hold numbers that match nothing.
      const auto ours = L::load(&a[i], L::present(i, a.size()), ~0U);
      const auto theirs = L::load(&b[j], L::present(j, b.size()), ~1U);
      for (unsigned left = L::intersect(ours, theirs); left != 0; left &= left - 1)
        visit(a[i + static_cast<unsigned>(std::countr_zero(left))]);
      const Node our_last = a[std::min(i + L::count, a.size()) - 1];
      const Node their_last = b[std::min(j + L::count, b.size()) - 1];
      i += L::count * static_cast<std::size_t>(our_last <= their_last);
      j += L::count * static_cast<std::size_t>(their_last <= our_last);
    }
    return true;
  });
  if (!merged) graph.common_neighbours(x, y, visit);
}

// The sum of weight(z) over the common neighbours z, in ascending order.
template <class Weight>
double overlap(Graph graph, Node x, Node y, Simd simd, const Weight& weight) {
  double sum = 0;
  for_common_neighbours(graph, x, y, simd, [&](Node z) { sum += weight(z); });
  return sum;
}

// The same where x and y may have lists of different kinds, and those may have weights, which then multiply.
template <class Weight>
double overlap(const Graph& of_x, Node x, const Graph& of_y, Node y, const Weight& weight) {
  const std::span<const Node> a = of_x.neighbours(x);
  const std::span<const Node> b = of_y.neighbours(y);
  const bool a_is_shorter = a.size() < b.size();
  double sum = 0;
  Graph::merge(a_is_shorter ? a : b, a_is_shorter ? b : a, [&](const Node* in_a, const Node* in_b) {
    if (!a_is_shorter) std::swap(in_a, in_b);
    sum += of_x.weight(x, static_cast<std::size_t>(in_a - a.data())) * weight(*in_a) *
           of_y.weight(y, static_cast<std::size_t>(in_b - b.data()));
  });
  return sum;
}

}  // namespace kith
