// OneLane's operations on eight lanes. A Mask is bits, as in the other forms, and becomes a vector where one is needed.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstdint>

#define KITH_AVX2 gnu::target("avx2")

namespace kith {
namespace avx2 {

using Mask = unsigned;

[[KITH_AVX2]] inline Mask signs_of(__m256i words) { return static_cast<Mask>(_mm256_movemask_ps(__m256(words))); }
[[KITH_AVX2]] inline Mask signs_of(__m256d low, __m256d high) {
  return static_cast<Mask>(_mm256_movemask_pd(low) | _mm256_movemask_pd(high) << 4);
}

template <class T>
struct alignas(32) Pack {
  // NOLINTNEXTLINE(modernize-use-using): as in VectorWidth.
  typedef T Vector __attribute__((vector_size(32)));

  [[KITH_AVX2]] Pack(T value = 0) : raw(_mm256_set1_epi32(static_cast<int>(value))) {}
  [[KITH_AVX2]] Pack(__m256i values) : raw(values) {}
  template <class Other>
  [[KITH_AVX2]] explicit Pack(const Pack<Other>& other) : raw(other.raw) {}
  // This makes calls pass it in memory, so that they are right from code that is not inlined into a kernel.
  ~Pack() {}

  [[KITH_AVX2]] Pack operator+(const Pack& other) const { return _mm256_add_epi32(raw, other.raw); }
  [[KITH_AVX2]] Pack operator-(const Pack& other) const { return _mm256_sub_epi32(raw, other.raw); }
  [[KITH_AVX2]] Pack operator*(const Pack& other) const { return _mm256_mullo_epi32(raw, other.raw); }
  [[KITH_AVX2]] Pack operator&(const Pack& other) const { return raw & other.raw; }
  [[KITH_AVX2]] Pack operator|(const Pack& other) const { return raw | other.raw; }
  [[KITH_AVX2]] Pack operator~() const { return ~raw; }
  [[KITH_AVX2]] Pack operator>>(const Pack& other) const { return __m256i(Vector(raw) >> Vector(other.raw)); }
  [[KITH_AVX2]] Mask operator<(const Pack& other) const { return signs_of(__m256i(Vector(raw) < Vector(other.raw))); }
  [[KITH_AVX2]] Mask operator>(const Pack& other) const { return other < *this; }
  [[KITH_AVX2]] Mask operator>=(const Pack& other) const { return signs_of(__m256i(Vector(raw) >= Vector(other.raw))); }

  __m256i raw;
};

template <>
struct alignas(32) Pack<double> {
  [[KITH_AVX2]] Pack(double value = 0) : low(_mm256_set1_pd(value)), high(low) {}
  [[KITH_AVX2]] Pack(__m256d first, __m256d second) : low(first), high(second) {}

  [[KITH_AVX2]] Pack operator*(const Pack& other) const { return {low * other.low, high * other.high}; }
  [[KITH_AVX2]] Mask operator>(const Pack& other) const {
    return signs_of(__m256d(low > other.low), __m256d(high > other.high));
  }
  [[KITH_AVX2]] Mask operator==(const Pack& other) const {
    return signs_of(__m256d(low == other.low), __m256d(high == other.high));
  }

  __m256d low, high;
};

// For each mask, a byte for each word of the result: the word that goes there when the kept lanes come first.
template <unsigned WordsInLane>
inline constexpr auto kept_first = [] {
  std::array<std::uint64_t, 1U << (8 / WordsInLane)> orders{};
  for (unsigned mask = 0; mask < orders.size(); ++mask) {
    for (unsigned word = 8; word-- > 0;) {
      if ((mask >> (word / WordsInLane) & 1U) != 0) orders[mask] = orders[mask] << 8U | word;
    }
  }
  return orders;
}();

}  // namespace avx2

struct Avx2 {
  static constexpr std::size_t count = 8;
  static constexpr unsigned bounds_at_once = 4;
  template <class T>
  using Pack = avx2::Pack<T>;
  using Mask = avx2::Mask;
  using Words = Pack<std::uint32_t>;
  using Integers = Pack<std::int32_t>;
  using Reals = Pack<double>;
  static constexpr Mask all = 0xFF;

  static Mask present(std::size_t start, std::size_t end) { return (1U << std::min(end - start, count)) - 1; }
  static std::size_t count_of(Mask mask) { return static_cast<std::size_t>(std::popcount(std::uint64_t{mask})); }

  template <class T>
  [[KITH_AVX2]] static Pack<T> load(const T* from) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
  }
  template <class T>
  [[KITH_AVX2]] static Pack<T> load(const T* from, Mask present) {
    return _mm256_maskload_epi32(reinterpret_cast<const int*>(from), word_signs(present));
  }
  template <class T>
  [[KITH_AVX2]] static Pack<T> load(const T* from, Mask present, T absent) {
    return select(present, load(from, present), Pack<T>(absent));
  }
  [[KITH_AVX2]] static Reals load(const double* from) { return {_mm256_loadu_pd(from), _mm256_loadu_pd(from + 4)}; }
  [[KITH_AVX2]] static Reals load(const double* from, Mask present) {
    const __m256i bits = _mm256_set1_epi64x(present);
    return {_mm256_maskload_pd(from, _mm256_sllv_epi64(bits, _mm256_setr_epi64x(63, 62, 61, 60))),
            _mm256_maskload_pd(from + 4, _mm256_sllv_epi64(bits, _mm256_setr_epi64x(59, 58, 57, 56)))};
  }
  [[KITH_AVX2]] static void store(auto* to, const auto& pack) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), pack.raw);
  }
  [[KITH_AVX2]] static void store(double* to, const Reals& pack) {
    _mm256_storeu_pd(to, pack.low);
    _mm256_storeu_pd(to + 4, pack.high);
  }
  [[KITH_AVX2]] static void compress(auto* to, const auto& pack, Mask kept) {
    store_in_order(to, pack.raw, avx2::kept_first<1>[kept]);
  }
  [[KITH_AVX2]] static void compress(double* to, const Reals& pack, Mask kept) {
    store_in_order(to, __m256i(pack.low), avx2::kept_first<2>[kept & 15U]);
    store_in_order(to + count_of(kept & 15U), __m256i(pack.high), avx2::kept_first<2>[kept >> 4U]);
  }
  // Lane by lane: on many processors the instruction for it is slower.
  [[KITH_AVX2]] static Words gather(const auto* table, const Words& places) {
    const auto at = Words::Vector(places.raw);
    return __m256i(Words::Vector{table[at[0]], table[at[1]], table[at[2]], table[at[3]], table[at[4]], table[at[5]],
                                 table[at[6]], table[at[7]]});
  }
  static const std::uint32_t* small_table(const std::uint32_t* entries) { return entries; }
  [[KITH_AVX2]] static Words look_up(const std::uint32_t* table, const Words& places) { return gather(table, places); }

  [[KITH_AVX2]] static Words counting_from(std::size_t start) {
    return Words(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)) + Words(start);
  }
  [[KITH_AVX2]] static Words running_sums(const Words& pack) {
    const Words twos = pack + _mm256_slli_si256(pack.raw, 4);
    const Words fours = twos + _mm256_slli_si256(twos.raw, 8);
    return fours + _mm256_shuffle_epi32(_mm256_permute2x128_si256(fours.raw, fours.raw, 0x08), 0xFF);
  }
  [[KITH_AVX2]] static Words last_of(const Words& pack) {
    return _mm256_permutevar8x32_epi32(pack.raw, _mm256_set1_epi32(7));
  }
  template <class T>
  [[KITH_AVX2]] static Pack<T> select(Mask mask, const Pack<T>& chosen, const Pack<T>& otherwise) {
    return __m256i(_mm256_blendv_ps(__m256(otherwise.raw), __m256(chosen.raw), __m256(word_signs(mask))));
  }
  [[KITH_AVX2]] static Integers clamp(const Integers& pack, const Integers& low, const Integers& high) {
    return _mm256_min_epi32(_mm256_max_epi32(pack.raw, low.raw), high.raw);
  }
  [[KITH_AVX2]] static Mask has_any(const Words& pack, const Words& bits) {
    return all ^ avx2::signs_of(_mm256_cmpeq_epi32(pack.raw & bits.raw, __m256i{}));
  }

  [[KITH_AVX2]] static Integers high_bits(const Reals& pack) {
    return _mm256_permute4x64_epi64(__m256i(_mm256_shuffle_ps(__m256(pack.low), __m256(pack.high), 0xDD)), 0xD8);
  }
  [[KITH_AVX2]] static Mask not_finite(const Reals& pack) { return (high_bits(pack) & INT32_MAX) > 0x7FEF'FFFF; }
  [[KITH_AVX2]] static Mask passing(const Reals& pack, const Reals& least) {
    return avx2::signs_of(half_passing(pack.low, least.low), half_passing(pack.high, least.high));
  }
  [[KITH_AVX2]] static bool same_bits(const Reals& pack, const Reals& other) { return equal_bits(pack, other) == all; }
  [[KITH_AVX2]] static Mask changes(const Reals& previous, const Reals& pack) {
    return all ^ equal_bits(pack, {lanes_before(previous.high, pack.low), lanes_before(pack.low, pack.high)});
  }
  [[KITH_AVX2]] static unsigned count_reached(double value, const double* bounds) {
    return count_of(_mm256_movemask_pd(__m256d(_mm256_set1_pd(value) >= _mm256_loadu_pd(bounds))));
  }
  // Each of their halves, in 4 turns.
  [[KITH_AVX2]] static Mask intersect(const Words& ours, const Words& theirs) {
    __m256i any{};
#pragma GCC unroll 2
    for (const __m256i turned : {theirs.raw, _mm256_permute2x128_si256(theirs.raw, theirs.raw, 1)}) {
      any |= _mm256_cmpeq_epi32(ours.raw, turned) | _mm256_cmpeq_epi32(ours.raw, _mm256_shuffle_epi32(turned, 0x39)) |
             _mm256_cmpeq_epi32(ours.raw, _mm256_shuffle_epi32(turned, 0x4E)) |
             _mm256_cmpeq_epi32(ours.raw, _mm256_shuffle_epi32(turned, 0x93));
    }
    return avx2::signs_of(any);
  }

 private:
  // Masked loads and blends read only each lane's sign.
  [[KITH_AVX2]] static __m256i word_signs(Mask mask) {
    return _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(mask)),
                             _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
  }
  [[KITH_AVX2]] static void store_in_order(void* to, __m256i words, const std::uint64_t& order) {
    const __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&order)));
    _mm256_storeu_si256(static_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(words, places));
  }
  [[KITH_AVX2]] static __m256d half_passing(__m256d half, __m256d least) {
    return __m256d((half != 0) & ~((half < least) & (half >= -DBL_MAX)));
  }
  [[KITH_AVX2]] static Mask equal_bits(const Reals& a, const Reals& b) {
    return avx2::signs_of(__m256d(__m256i(a.low) == __m256i(b.low)), __m256d(__m256i(a.high) == __m256i(b.high)));
  }
  [[KITH_AVX2]] static __m256d lanes_before(__m256d before, __m256d half) {
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(before, half, 0x21), half, 0x5);
  }
};

}  // namespace kith
#endif
