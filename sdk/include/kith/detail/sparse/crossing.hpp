#pragma once

#include <kith/detail/sparse/row_list.hpp>

namespace kith::sparse {

// Lists each edge that leaves a row's terms: its far end, and the term's value times the weights of its node and
// of the edge.
struct Crossing {
  Graph graph;
  const double* through;  // null for all ones
  Terms row;
  bool has_long_lists = false;  // which are then fetched ahead
  std::size_t term = 0;         // the next

  bool done() const { return term == row.nodes.size(); }

  // Writes whole terms until there are `enough` entries, and up to a pack past them. Returns how many there are.
  std::size_t write(Node* nodes, double* values, std::size_t enough, Simd simd) {
    if (graph.weighted()) return with_vectors(simd, [=, this](auto) { return write_weighted(nodes, values, enough); });
    return with_lanes(simd, [=, this]<class L>(L) {
      return L::count > 1 && has_long_lists ? write<L, true>(nodes, values, enough)
                                            : write<L, false>(nodes, values, enough);
    });
  }

  KITH_IN_KERNEL double value_of_term() const {
    const double given = row.values == nullptr ? 1 : row.values[term];
    return through == nullptr ? given : given * through[row.nodes[term]];
  }

  KITH_IN_KERNEL std::size_t write_weighted(Node* __restrict nodes, double* __restrict values, std::size_t enough) {
    Crossing own = *this;
    std::size_t count = 0;
    for (; !own.done() && count < enough; ++own.term) {
      const std::span<const Node> around = own.graph.neighbours(own.row.nodes[own.term]);
      const double* const weights = own.graph.weights(own.row.nodes[own.term]).data();
      const double value = own.value_of_term();
      // Only a long list pays for finding its end first, so that the loop has vectors.
      const bool is_long = around.size() > costs::long_list;
      const std::size_t end = is_long ? Graph::count_below(around, own.row.limit) : 0;
      std::size_t i = 0;
      const auto cross = [&] {
        nodes[count + i] = around[i];
        values[count + i] = value * weights[i];
      };
      for (; i < end; ++i) cross();
      for (; i < around.size() && around[i] < own.row.limit; ++i) cross();
      count += i;
    }
    term = own.term;
    return count;
  }

  template <class L, bool FetchesAhead>
  KITH_IN_KERNEL std::size_t write(Node* nodes, double* values, std::size_t enough) {
    Crossing own = *this;  // or each store could change it
    std::size_t count = 0;
    for (; !own.done() && count < enough; ++own.term) {
      const std::span<const Node> around = own.graph.neighbours(own.row.nodes[own.term]);
      const typename L::template Pack<double> value = own.value_of_term();
      const Node* const later =
          own.graph.neighbours(own.row.nodes[std::min(own.term + 3, own.row.nodes.size() - 1)]).data();
      std::size_t i = 0;
      for (; i < around.size(); i += L::count) {
        if constexpr (FetchesAhead) __builtin_prefetch(later + i + 32);
        const auto present = L::present(i, around.size());
        const auto some = L::load(&around[i], present);
        const typename L::Mask below = present & (some < own.row.limit);
        L::store(nodes + count + i, some);
        L::store(values + count + i, value);
        if (below == L::all) continue;
        i += L::count_of(below);
        break;
      }
      count += i;
    }
    term = own.term;
    return count;
  }
};

}  // namespace kith::sparse
