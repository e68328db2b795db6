// The two loops of a sparse product that a compiler cannot vectorise by itself. Both write up to 16 past their end.
#pragma once

#include <kith/kernels/sparse/row_list.hpp>

namespace kith::sparse {

// Lists each edge that leaves a row's terms: its far end, and the term's value times its node's weight.
struct Crossing {
  Graph graph;
  const double* through;  // null for all ones
  Terms row;
  bool has_long_lists = false;  // which are then fetched ahead
  std::size_t term = 0;         // the next

  bool done() const { return term == row.nodes.size(); }

  // Writes whole terms until there are `enough` entries, and returns how many there are.
  std::size_t write(Node* nodes, double* values, std::size_t enough, [[maybe_unused]] unsigned vector_bits) {
#if defined(__x86_64__)
    if (vector_bits >= 512)
      return has_long_lists ? write_wide<true>(nodes, values, enough) : write_wide<false>(nodes, values, enough);
#endif
    Crossing own = *this;  // or each store could change it
    std::size_t count = 0;
    for (; !own.done() && count < enough; ++own.term) {
      const double value = own.value();
      for (const Node y : own.graph.neighbours(own.row.nodes[own.term])) {
        if (y >= own.row.limit) break;
        nodes[count] = y;
        values[count++] = value;
      }
    }
    term = own.term;
    return count;
  }

  double value() const {
    const double given = row.values == nullptr ? 1 : row.values[term];
    return through == nullptr ? given : given * through[row.nodes[term]];
  }

#if defined(__x86_64__)
  template <bool FetchesAhead>
  [[KITH_TARGET_512]] std::size_t write_wide(Node* nodes, double* values, std::size_t enough) {
    Crossing own = *this;
    const __m512i limits = _mm512_set1_epi32(static_cast<int>(row.limit));
    std::size_t count = 0;
    for (; !own.done() && count < enough; ++own.term) {
      const std::span<const Node> around = own.graph.neighbours(own.row.nodes[own.term]);
      const __m512d value = _mm512_set1_pd(own.value());
      const Node* const later =
          own.graph.neighbours(own.row.nodes[std::min(own.term + 3, own.row.nodes.size() - 1)]).data();
      for (std::size_t i = 0;; i += 16, count += 16) {
        if constexpr (FetchesAhead) __builtin_prefetch(later + i + 32);
        const __mmask16 present = first_lanes(around.size() - i);
        const __m512i some = _mm512_maskz_loadu_epi32(present, around.data() + i);
        _mm512_storeu_si512(nodes + count, some);
        _mm512_storeu_pd(values + count, value);
        _mm512_storeu_pd(values + count + 8, value);
        const unsigned below = _mm512_mask_cmplt_epu32_mask(present, some, limits);
        if (below == 0xFFFFU) continue;
        count += static_cast<std::size_t>(__builtin_popcount(below));
        break;
      }
    }
    term = own.term;
    return count;
  }
#endif
};

#if defined(__x86_64__)
[[KITH_TARGET_512]] inline std::uint32_t* list_at_least_wide(const std::uint32_t* numbers, std::uint32_t begin,
                                                             std::uint32_t end, std::uint32_t least,
                                                             std::uint32_t* places) {
  const __m512i bar = _mm512_set1_epi32(static_cast<int>(least));
  for (std::uint32_t i = begin; i < end; i += 16) {
    const __mmask16 kept = _mm512_mask_cmpge_epu32_mask(first_lanes(end - i), _mm512_loadu_si512(numbers + i), bar);
    _mm512_storeu_si512(places, _mm512_maskz_compress_epi32(kept, counting_from(i)));
    places += __builtin_popcount(kept);
  }
  return places;
}
#endif

// Lists the places in [begin, end) whose number is at least `least`, and returns the list's end.
inline std::uint32_t* list_at_least(const std::uint32_t* numbers, std::uint32_t begin, std::uint32_t end,
                                    std::uint32_t least, [[maybe_unused]] unsigned vector_bits, std::uint32_t* places) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return list_at_least_wide(numbers, begin, end, least, places);
#endif
  for (std::uint32_t i = begin; i < end; ++i) {
    *places = i;
    places += numbers[i] >= least ? 1 : 0;
  }
  return places;
}

}  // namespace kith::sparse
