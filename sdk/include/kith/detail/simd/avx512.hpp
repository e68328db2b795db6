// OneLane's operations on sixteen lanes.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#define KITH_AVX512 gnu::target("avx512f,avx512dq,avx512bw,avx512vl")

namespace kith {
namespace avx512 {

using Mask = __mmask16;

template <class T>
struct alignas(64) Pack {
  // NOLINTNEXTLINE(modernize-use-using): as in VectorWidth.
  typedef T Vector __attribute__((vector_size(64)));

  [[KITH_AVX512]] Pack(T value = 0) : raw(_mm512_set1_epi32(static_cast<int>(value))) {}
  [[KITH_AVX512]] Pack(__m512i values) : raw(values) {}
  template <class Other>
  [[KITH_AVX512]] explicit Pack(const Pack<Other>& other) : raw(other.raw) {}
  // This makes calls pass it in memory, so that they are right from code that is not inlined into a kernel.
  ~Pack() {}

  [[KITH_AVX512]] Pack operator+(const Pack& other) const { return _mm512_add_epi32(raw, other.raw); }
  [[KITH_AVX512]] Pack operator-(const Pack& other) const { return _mm512_sub_epi32(raw, other.raw); }
  [[KITH_AVX512]] Pack operator*(const Pack& other) const { return _mm512_mullo_epi32(raw, other.raw); }
  [[KITH_AVX512]] Pack operator&(const Pack& other) const { return _mm512_and_si512(raw, other.raw); }
  [[KITH_AVX512]] Pack operator|(const Pack& other) const { return _mm512_or_si512(raw, other.raw); }
  [[KITH_AVX512]] Pack operator~() const { return ~raw; }
  [[KITH_AVX512]] Pack operator>>(const Pack& other) const { return __m512i(Vector(raw) >> Vector(other.raw)); }
  [[KITH_AVX512]] Mask operator<(const Pack& other) const { return compare<_MM_CMPINT_LT>(other); }
  [[KITH_AVX512]] Mask operator>(const Pack& other) const { return compare<_MM_CMPINT_NLE>(other); }
  [[KITH_AVX512]] Mask operator>=(const Pack& other) const { return compare<_MM_CMPINT_NLT>(other); }

  template <int Test>
  [[KITH_AVX512]] Mask compare(const Pack& other) const {
    return std::is_signed_v<T> ? _mm512_cmp_epi32_mask(raw, other.raw, Test)
                               : _mm512_cmp_epu32_mask(raw, other.raw, Test);
  }

  __m512i raw;
};

template <>
struct alignas(64) Pack<double> {
  [[KITH_AVX512]] Pack(double value = 0) : low(_mm512_set1_pd(value)), high(low) {}
  [[KITH_AVX512]] Pack(__m512d first, __m512d second) : low(first), high(second) {}

  [[KITH_AVX512]] Pack operator*(const Pack& other) const { return {low * other.low, high * other.high}; }
  [[KITH_AVX512]] Mask operator>(const Pack& other) const { return compare<_CMP_GT_OQ>(other); }
  [[KITH_AVX512]] Mask operator==(const Pack& other) const { return compare<_CMP_EQ_OQ>(other); }

  template <int Test>
  [[KITH_AVX512]] Mask compare(const Pack& other) const {
    return _mm512_kunpackb(_mm512_cmp_pd_mask(high, other.high, Test), _mm512_cmp_pd_mask(low, other.low, Test));
  }

  __m512d low, high;
};

}  // namespace avx512

struct Avx512 {
  static constexpr std::size_t count = 16;
  static constexpr unsigned bounds_at_once = 8;
  template <class T>
  using Pack = avx512::Pack<T>;
  using Mask = avx512::Mask;
  using Words = Pack<std::uint32_t>;
  using Integers = Pack<std::int32_t>;
  using Reals = Pack<double>;
  static constexpr Mask all = 0xFFFF;

  static bool is_supported() {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  }

  static Mask present(std::size_t start, std::size_t end) { return (1U << std::min(end - start, count)) - 1; }
  static std::size_t count_of(Mask mask) { return static_cast<std::size_t>(std::popcount(std::uint64_t{mask})); }

  template <class T>
  [[KITH_AVX512]] static Pack<T> load(const T* from, Mask present = all, T absent = 0) {
    return _mm512_mask_loadu_epi32(Pack<T>(absent).raw, present, from);
  }
  [[KITH_AVX512]] static Reals load(const double* from, Mask present = all, double absent = 0) {
    const __m512d rest = _mm512_set1_pd(absent);
    return {_mm512_mask_loadu_pd(rest, present, from), _mm512_mask_loadu_pd(rest, present >> 8U, from + 8)};
  }
  [[KITH_AVX512]] static void store(auto* to, const auto& pack) { _mm512_storeu_si512(to, pack.raw); }
  [[KITH_AVX512]] static void store(double* to, const Reals& pack) {
    _mm512_storeu_pd(to, pack.low);
    _mm512_storeu_pd(to + 8, pack.high);
  }
  [[KITH_AVX512]] static void compress(auto* to, const auto& pack, Mask kept) {
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(kept, pack.raw));
  }
  [[KITH_AVX512]] static void compress(double* to, const Reals& pack, Mask kept) {
    _mm512_storeu_pd(to, _mm512_maskz_compress_pd(kept, pack.low));
    _mm512_storeu_pd(to + count_of(kept & 255U), _mm512_maskz_compress_pd(kept >> 8U, pack.high));
  }
  [[KITH_AVX512]] static Words gather(const std::uint16_t* table, const Words& places) {
    return _mm512_i32gather_epi32(places.raw, table, 2);
  }
  [[KITH_AVX512]] static std::array<Words, 4> small_table(const std::uint32_t* entries) {
    return {load(entries), load(entries + 16), load(entries + 32), load(entries + 48)};
  }
  [[KITH_AVX512]] static Words look_up(const std::array<Words, 4>& table, const Words& places) {
    const Words low = _mm512_permutex2var_epi32(table[0].raw, places.raw, table[1].raw);
    const Words high = _mm512_permutex2var_epi32(table[2].raw, places.raw, table[3].raw);
    return select(has_any(places, 32), high, low);
  }

  [[KITH_AVX512]] static Words counting_from(std::size_t start) {
    return Words(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) + Words(start);
  }
  template <int Distance = 8>
  [[KITH_AVX512]] static Words running_sums(const Words& pack) {
    const Words sums = pack + _mm512_alignr_epi32(pack.raw, __m512i{}, 16 - Distance);
    if constexpr (Distance > 1) return running_sums<Distance / 2>(sums);
    return sums;
  }
  [[KITH_AVX512]] static Words last_of(const Words& pack) {
    return _mm512_permutexvar_epi32(_mm512_set1_epi32(15), pack.raw);
  }
  template <class T>
  [[KITH_AVX512]] static Pack<T> select(Mask mask, const Pack<T>& chosen, const Pack<T>& otherwise) {
    return _mm512_mask_mov_epi32(otherwise.raw, mask, chosen.raw);
  }
  [[KITH_AVX512]] static Integers clamp(const Integers& pack, const Integers& low, const Integers& high) {
    return _mm512_min_epi32(_mm512_max_epi32(pack.raw, low.raw), high.raw);
  }
  [[KITH_AVX512]] static Mask has_any(const Words& pack, const Words& bits) {
    return _mm512_test_epi32_mask(pack.raw, bits.raw);
  }

  [[KITH_AVX512]] static Integers high_bits(const Reals& pack) {
    const __m512i odd = _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
    return _mm512_permutex2var_epi32(__m512i(pack.low), odd, __m512i(pack.high));
  }
  [[KITH_AVX512]] static Mask not_finite(const Reals& pack) {
    return _mm512_kunpackb(_mm512_fpclass_pd_mask(pack.high, 0x99), _mm512_fpclass_pd_mask(pack.low, 0x99));
  }
  [[KITH_AVX512]] static Mask passing(const Reals& pack, const Reals& least) {
    return _mm512_kunpackb(half_passing(pack.high, least.high), half_passing(pack.low, least.low));
  }
  [[KITH_AVX512]] static bool same_bits(const Reals& pack, const Reals& other) {
    const __m512i differences = (__m512i(pack.low) ^ __m512i(other.low)) | (__m512i(pack.high) ^ __m512i(other.high));
    return _mm512_test_epi64_mask(differences, differences) == 0;
  }
  [[KITH_AVX512]] static Mask changes(const Reals& previous, const Reals& pack) {
    return _mm512_kunpackb(half_changes(pack.low, pack.high), half_changes(previous.high, pack.low));
  }
  [[KITH_AVX512]] static unsigned count_reached(double value, const double* bounds) {
    return count_of(_mm512_cmp_pd_mask(_mm512_set1_pd(value), _mm512_loadu_pd(bounds), _CMP_GE_OQ));
  }
  // Each of 4 turns of their quarters, against 4 turns within those.
  [[KITH_AVX512]] static Mask intersect(const Words& ours, const Words& theirs) {
    const __m512i second = _mm512_alignr_epi32(theirs.raw, theirs.raw, 4);
    const __m512i third = _mm512_alignr_epi32(theirs.raw, theirs.raw, 8);
    const __m512i fourth = _mm512_alignr_epi32(theirs.raw, theirs.raw, 12);
    __m512i least = _mm512_set1_epi32(1);
#pragma GCC unroll 4
    for (const __m512i turned : {theirs.raw, second, third, fourth}) {
      const __m512i one = lower(ours.raw ^ turned, ours.raw ^ _mm512_shuffle_epi32(turned, _MM_PERM_ADCB));
      const __m512i two = lower(ours.raw ^ _mm512_shuffle_epi32(turned, _MM_PERM_BADC),
                                ours.raw ^ _mm512_shuffle_epi32(turned, _MM_PERM_CBAD));
      least = lower(least, lower(one, two));
    }
    return _mm512_testn_epi32_mask(least, least);
  }

 private:
  [[KITH_AVX512]] static __m512i lower(__m512i a, __m512i b) { return _mm512_min_epu32(a, b); }
  [[KITH_AVX512]] static __mmask8 half_passing(__m512d half, __m512d least) {
    constexpr int zeros = 0x06, minus_infinity = 0x10;
    return _kandn_mask8(_mm512_fpclass_pd_mask(half, zeros), _kor_mask8(_mm512_cmp_pd_mask(half, least, _CMP_NLT_UQ),
                                                                        _mm512_fpclass_pd_mask(half, minus_infinity)));
  }
  [[KITH_AVX512]] static __mmask8 half_changes(__m512d before, __m512d half) {
    return _mm512_cmpneq_epi64_mask(__m512i(half), _mm512_alignr_epi64(__m512i(half), __m512i(before), 7));
  }
};

}  // namespace kith
#endif
