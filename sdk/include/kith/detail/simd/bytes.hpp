// Vector operations on text. A mask has a bit for each byte.
#pragma once

#include <kith/detail/simd.hpp>

namespace kith {

// The bytes that are no digits, of the 32 at `at`.
inline std::uint64_t non_digits(const char* at) {
  std::uint64_t mask = 0;
#if defined(__x86_64__)
  for (const unsigned half : {0U, 16U}) {
    const auto letters = __v16qi(_mm_loadu_si128(reinterpret_cast<const __m128i*>(at + half)));
    mask |= static_cast<std::uint64_t>(_mm_movemask_epi8(__m128i((letters < '0') | (letters > '9')))) << half;
  }
#else
  for (unsigned i = 0; i < 32; ++i) mask |= std::uint64_t{at[i] < '0' || at[i] > '9'} << i;
#endif
  return mask;
}

#if defined(__x86_64__)
#define KITH_AVX512_BYTES gnu::target("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi2,lzcnt")

// Operations on the 64 bytes at `at`.
struct Avx512Bytes {
  [[KITH_AVX512_BYTES]] static std::uint64_t equal(const char* at, char letter) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(at), _mm512_set1_epi8(letter));
  }
  [[KITH_AVX512_BYTES]] static std::uint64_t non_digits(const char* at) {
    return _mm512_cmpgt_epu8_mask(digits(at), _mm512_set1_epi8(9));
  }
  // Of the mask's set bits, the nth stays if the nth bit of `chosen` is set.
  [[KITH_AVX512_BYTES]] static std::uint64_t pick(std::uint64_t chosen, std::uint64_t mask) {
    return _pdep_u64(chosen, mask);
  }
  // Writes eight 32-bit numbers of up to eight digits, which begin at `starts`, and end before `ends`.
  [[KITH_AVX512_BYTES]] static void parse(const char* at, std::uint64_t starts, std::uint64_t ends, void* numbers) {
    constexpr std::int64_t ones = 0x0101010101010101, counting = 0x0706050403020100;
    constexpr __mmask64 all = UINT64_MAX;
    const __m512i number = _mm512_setr_epi64(0, ones, 2 * ones, 3 * ones, 4 * ones, 5 * ones, 6 * ones, 7 * ones);
    const __m512i places = _mm512_add_epi8(_mm512_slli_epi16(number, 3), _mm512_set1_epi64(counting));
    const __m512i first = _mm512_maskz_permutexvar_epi8(all, number, _mm512_maskz_compress_epi8(starts, places));
    const __m512i end = _mm512_maskz_permutexvar_epi8(all, number, _mm512_maskz_compress_epi8(ends, places));
    const __m512i from = _mm512_add_epi8(end, _mm512_sub_epi8(_mm512_set1_epi64(counting), _mm512_set1_epi8(8)));
    const __m512i aligned = _mm512_maskz_permutexvar_epi8(_mm512_cmpge_epi8_mask(from, first), from, digits(at));
    const __m512i twos = _mm512_maddubs_epi16(aligned, _mm512_set1_epi16(10 + (1 << 8)));
    const __m512i fours = _mm512_madd_epi16(twos, _mm512_set1_epi32(100 + (1 << 16)));
    const __m512i eights =
        _mm512_maskz_mul_epu32(0xFF, fours, _mm512_set1_epi64(10'000)) + _mm512_maskz_srli_epi64(0xFF, fours, 32);
    _mm256_storeu_si256(static_cast<__m256i*>(numbers), _mm512_maskz_cvtepi64_epi32(0xFF, eights));
  }

  template <class Kernel>
  [[KITH_AVX512_BYTES, gnu::flatten]] static auto run(const Kernel& kernel) {
    return Kernel(kernel)(Avx512Bytes{});
  }

 private:
  [[KITH_AVX512_BYTES]] static __m512i digits(const char* at) {
    return _mm512_sub_epi8(_mm512_loadu_si512(at), _mm512_set1_epi8('0'));
  }
};
#endif

// Returns kernel(Bytes{}) if the width and the processor have such operations, and else `otherwise`.
auto with_byte_vectors([[maybe_unused]] Simd simd, [[maybe_unused]] const auto& kernel, auto otherwise) {
#if defined(__x86_64__)
  if (simd.bits >= 512 && __builtin_cpu_supports("avx512vbmi2")) return Avx512Bytes::run(kernel);
#endif
  return otherwise;
}

}  // namespace kith
