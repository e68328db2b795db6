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
    return with_lanes(simd, [=, this]<class L>(L) {
      constexpr bool has_packs = L::count > 1;
      if (graph.weighted()) return write<L, has_packs, true>(nodes, values, enough);
      return has_packs && has_long_lists ? write<L, true, false>(nodes, values, enough)
                                         : write<L, false, false>(nodes, values, enough);
    });
  }

  template <class L, bool FetchesAhead, bool Weighted>
  KITH_IN_KERNEL std::size_t write(Node* nodes, double* values, std::size_t enough) {
    Crossing own = *this;  // or each store could change it
    std::size_t count = 0;
    for (; !own.done() && count < enough; ++own.term) {
      const Node z = own.row.nodes[own.term];
      const std::span<const Node> around = own.graph.neighbours(z);
      const double given = own.row.values == nullptr ? 1 : own.row.values[own.term];
      const typename L::template Pack<double> value = own.through == nullptr ? given : given * own.through[z];
      const Node ahead = own.row.nodes[std::min(own.term + 3, own.row.nodes.size() - 1)];
      const Node* const later = own.graph.neighbours(ahead).data();
      const double* const later_weights = Weighted ? own.graph.weights(ahead).data() : nullptr;
      // With weights, the lists that were fetched for the whole row no longer fit the nearest cache.
      if constexpr (Weighted) {
        __builtin_prefetch(later);
        __builtin_prefetch(later + 16);
        __builtin_prefetch(later_weights);
        __builtin_prefetch(later_weights + 8);
      }
      std::size_t i = 0;
      for (; i < around.size(); i += L::count) {
        if constexpr (FetchesAhead) __builtin_prefetch(later + i + 32);
        if constexpr (FetchesAhead && Weighted) __builtin_prefetch(later_weights + i + 16);
        const auto present = L::present(i, around.size());
        const auto some = L::load(&around[i], present);
        const typename L::Mask below = present & (some < own.row.limit);
        L::store(nodes + count + i, some);
        if constexpr (Weighted) {
          L::store(values + count + i, value * L::load(own.graph.weights(z).data() + i, present));
        } else {
          L::store(values + count + i, value);
        }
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
