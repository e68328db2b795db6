#pragma once

#include <kith/sdk/entries.hpp>

namespace kith {

#if defined(__x86_64__)
namespace detail {

// The lanes of `ours` that equal any lane of `theirs`: each of 4 turns of its quarters against 4 turns within them.
[[KITH_TARGET_512]] inline unsigned lanes_shared(__m512i ours, __m512i theirs) {
  constexpr __mmask16 all = 0xFFFF;
  const __m512i second = _mm512_maskz_alignr_epi32(all, theirs, theirs, 4);
  const __m512i third = _mm512_maskz_alignr_epi32(all, theirs, theirs, 8);
  const __m512i fourth = _mm512_maskz_alignr_epi32(all, theirs, theirs, 12);
  __m512i least = _mm512_set1_epi32(1);
#pragma GCC unroll 4
  for (const __m512i turned : {theirs, second, third, fourth}) {
    const __m512i one =
        _mm512_maskz_min_epu32(all, ours ^ turned, ours ^ _mm512_maskz_shuffle_epi32(all, turned, _MM_PERM_ADCB));
    const __m512i two = _mm512_maskz_min_epu32(all, ours ^ _mm512_maskz_shuffle_epi32(all, turned, _MM_PERM_BADC),
                                               ours ^ _mm512_maskz_shuffle_epi32(all, turned, _MM_PERM_CBAD));
    least = _mm512_maskz_min_epu32(all, least, _mm512_maskz_min_epu32(all, one, two));
  }
  return _mm512_testn_epi32_mask(least, least);
}

// A merge, sixteen against sixteen.
template <class Visit>
[[KITH_TARGET_512]] void for_shared_wide(std::span<const Node> a, std::span<const Node> b, Visit& visit) {
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const __m512i ours = _mm512_mask_loadu_epi32(_mm512_set1_epi32(-1), first_lanes(a.size() - i), &a[i]);
    const __m512i theirs = _mm512_mask_loadu_epi32(_mm512_set1_epi32(-2), first_lanes(b.size() - j), &b[j]);
    for (unsigned left = lanes_shared(ours, theirs); left != 0; left &= left - 1)
      visit(a[i + static_cast<unsigned>(__builtin_ctz(left))]);
    const Node our_last = a[std::min(i + 16, a.size()) - 1];
    const Node their_last = b[std::min(j + 16, b.size()) - 1];
    i += 16 * static_cast<std::size_t>(our_last <= their_last);
    j += 16 * static_cast<std::size_t>(their_last <= our_last);
  }
}

}  // namespace detail
#endif

// Graph::common_neighbours, with vector instructions where they pay.
template <class Visit>
void for_common_neighbours(Graph graph, Node x, Node y, [[maybe_unused]] unsigned vector_bits, Visit&& visit) {
#if defined(__x86_64__)
  const Node fewer = std::min(graph.degree(x), graph.degree(y));
  if (vector_bits >= 512 && std::max(graph.degree(x), graph.degree(y)) / 32 <= fewer)
    return detail::for_shared_wide(graph.neighbours(x), graph.neighbours(y), visit);
#endif
  graph.common_neighbours(x, y, visit);
}

// The sum of weight(z) over the common neighbours z, in ascending order.
template <class Weight>
double overlap(Graph graph, Node x, Node y, unsigned vector_bits, const Weight& weight) {
  double sum = 0;
  for_common_neighbours(graph, x, y, vector_bits, [&](Node z) { sum += weight(z); });
  return sum;
}

}  // namespace kith
