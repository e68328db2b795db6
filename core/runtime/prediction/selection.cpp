#include "selection.hpp"

#include <kith/sdk/entries.hpp>

#include <cmath>

namespace kith {
namespace {

// The greatest of each of Groups interleaved groups; of those, the one of this rank.
template <class Width, std::size_t Groups>
double ranked_maximum(std::span<const double> scores, std::size_t rank) {
  using Vector = typename Width::Vector;
  constexpr std::size_t parts = Groups / Width::doubles;
  Vector greatest[parts];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
  for (Vector& part : greatest) part = Vector{} - HUGE_VAL;
  for (std::size_t first = 0; first + Groups <= scores.size(); first += Groups) {
    const Vector* const next = reinterpret_cast<const Vector*>(&scores[first]);  // NOLINT: auto would assume alignment
#pragma GCC unroll 32
    for (std::size_t i = 0; i < parts; ++i) greatest[i] = next[i] > greatest[i] ? next[i] : greatest[i];
  }
  const auto* const maxima = reinterpret_cast<const double*>(greatest);
  Vector reaching[parts] = {};  // NOLINT(modernize-avoid-c-arrays)
  for (std::size_t group = 0; group < Groups; ++group) {
#pragma GCC unroll 32
    for (std::size_t i = 0; i < parts; ++i) reaching[i] = maxima[group] >= greatest[i] ? reaching[i] + 1 : reaching[i];
  }
  Vector bound = Vector{} - HUGE_VAL;
  for (std::size_t i = 0; i < parts; ++i) {
    const Vector eligible = reaching[i] >= static_cast<double>(rank) ? greatest[i] : bound;
    bound = eligible > bound ? eligible : bound;
  }
  double best = bound[0];
  for (unsigned lane = 1; lane < Width::doubles; ++lane) best = bound[lane] > best ? bound[lane] : best;
  return best;
}

#if defined(__x86_64__)
[[KITH_TARGET_512]] void rank_wide(std::span<const Node> targets, const double* scores, std::uint32_t* ranks) {
  for (std::size_t first = 0; first < targets.size(); first += 16) {
    const __mmask16 present = first_lanes(targets.size() - first);
    const __m512i own = _mm512_maskz_loadu_epi32(present, &targets[first]);
    const __m512d low = _mm512_maskz_loadu_pd(static_cast<__mmask8>(present), scores + first);
    const __m512d high = _mm512_maskz_loadu_pd(static_cast<__mmask8>(present >> 8U), scores + first + 8);
    __m512i rank = _mm512_setzero_si512();
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const __m512d score = _mm512_set1_pd(scores[i]);
      const __mmask16 above =
          _mm512_kunpackb(_mm512_cmp_pd_mask(score, high, _CMP_GT_OQ), _mm512_cmp_pd_mask(score, low, _CMP_GT_OQ));
      const __mmask16 equal =
          _mm512_kunpackb(_mm512_cmp_pd_mask(score, high, _CMP_EQ_OQ), _mm512_cmp_pd_mask(score, low, _CMP_EQ_OQ));
      const __mmask16 before =
          _mm512_kor(above, _mm512_mask_cmplt_epu32_mask(equal, _mm512_set1_epi32(static_cast<int>(targets[i])), own));
      rank = _mm512_mask_add_epi32(rank, before, rank, _mm512_set1_epi32(1));
    }
    _mm512_storeu_si512(ranks + first, rank);
  }
}

[[KITH_TARGET_512]] std::size_t places_passing_wide(const double* tile, std::size_t rows, std::span<const double> bars,
                                                    std::uint32_t* places) {
  const __mmask16 present = first_lanes(bars.size());
  const auto low = static_cast<__mmask8>(present);
  const auto high = static_cast<__mmask8>(present >> 8U);
  const __m512d low_bars = _mm512_maskz_loadu_pd(low, bars.data());
  const __m512d high_bars = _mm512_maskz_loadu_pd(high, bars.data() + 8);
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows; ++row, tile += bars.size()) {
    const __mmask16 kept = _mm512_kunpackb(lanes_passing(_mm512_maskz_loadu_pd(high, tile + 8), high_bars),
                                           lanes_passing(_mm512_maskz_loadu_pd(low, tile), low_bars));
    if (kept == 0) continue;
    _mm512_storeu_si512(places + count, _mm512_maskz_compress_epi32(kept, counting_from(row * KITH_MAX_SOURCES)));
    count += static_cast<std::size_t>(__builtin_popcount(kept));
  }
  return count;
}
#endif

}  // namespace

double bound_for_rank(std::span<const double> scores, std::size_t rank, unsigned vector_bits) {
  double bound = 0;
  with_vectors(vector_bits, [&]<class Width>(Width) {
    bound = rank <= 24 ? ranked_maximum<Width, 32>(scores, rank) : ranked_maximum<Width, few>(scores, rank);
  });
  return bound;
}

void sort_few(Node source, std::span<const Node> targets, const double* scores, [[maybe_unused]] unsigned vector_bits,
              Prediction* sorted) {
#if defined(__x86_64__)
  if (vector_bits >= 512) {
    std::array<std::uint32_t, few> ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<double, few> classes;       // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::transform(scores, scores + targets.size(), classes.begin(), tie_class);
    rank_wide(targets, classes.data(), ranks.data());
    in_batches(
        targets.size(), [&](std::size_t i) { return ranks[i]; },
        [&](std::size_t i, std::uint32_t rank) {
          sorted[rank] = {{source, targets[i]}, scores[i]};
        });
    return;
  }
#endif
  for (std::size_t i = 0; i < targets.size(); ++i) sorted[i] = {{source, targets[i]}, scores[i]};
  std::sort(sorted, sorted + targets.size(),
            [](const Prediction& a, const Prediction& b) { return ranks_before(a, b); });
}

std::size_t places_passing(const double* tile, std::size_t rows, std::span<const double> bars,
                           [[maybe_unused]] unsigned vector_bits, std::uint32_t* places) {
#if defined(__x86_64__)
  if (vector_bits >= 512) return places_passing_wide(tile, rows, bars, places);
#endif
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < bars.size(); ++column) {
      if (EntryFilter{.least = bars[column]}.passes(0, *tile++))
        places[count++] = static_cast<std::uint32_t>(row * KITH_MAX_SOURCES + column);
    }
  }
  return count;
}

}  // namespace kith
