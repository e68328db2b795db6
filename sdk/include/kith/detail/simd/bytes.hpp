// Vector operations on text. A mask has a bit for each byte.
#pragma once

#include <kith/detail/simd.hpp>

#include <utility>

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
  [[KITH_AVX512_BYTES]] static std::uint64_t pick(std::uint8_t chosen, std::uint64_t mask) {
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

#define KITH_AVX2_BYTES gnu::target("avx2,bmi,lzcnt")

// The same, where `parse` also reads the 8 bytes before `at`, of which the last is no digit.
struct Avx2Bytes {
  [[KITH_AVX2_BYTES]] static std::uint64_t equal(const char* at, char letter) {
    return signs(half(at) == letter, half(at + 32) == letter);
  }
  [[KITH_AVX2_BYTES]] static std::uint64_t non_digits(const char* at) {
    return signs(outside_digits(half(at)), outside_digits(half(at + 32)));
  }
  // The instruction for it takes hundreds of cycles on AMD's processors before Zen 3.
  [[KITH_AVX2_BYTES]] static std::uint64_t pick(std::uint8_t chosen, std::uint64_t mask) {
    std::uint64_t picked = 0;
#pragma GCC unroll 8
    for (unsigned n = 0; n < 8; ++n, mask &= mask - 1) picked |= (chosen >> n & 1U) == 0 ? 0 : mask & -mask;
    return picked;
  }
  [[KITH_AVX2_BYTES]] static void parse(const char* at, std::uint64_t /*starts*/, std::uint64_t ends, void* numbers) {
    const __m256i first = next_four(at, ends);
    const __m256i second = next_four(at, ends);
    const __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(first, second), _mm256_set1_epi32(10'000 + (1 << 16)));
    _mm256_storeu_si256(static_cast<__m256i*>(numbers), _mm256_permute4x64_epi64(eights, 0xD8));
  }

  template <class Kernel>
  [[KITH_AVX2_BYTES, gnu::flatten]] static auto run(const Kernel& kernel) {
    return Kernel(kernel)(Avx2Bytes{});
  }

 private:
  using Letters = VectorWidth<256, signed char>::Vector;

  [[KITH_AVX2_BYTES]] static Letters half(const char* at) { return *reinterpret_cast<const Letters*>(at); }
  [[KITH_AVX2_BYTES]] static Letters outside_digits(Letters letters) {
    return Letters(_mm256_add_epi8(__m256i(letters), _mm256_set1_epi8(128 - '0'))) > INT8_MIN + 9;
  }
  [[KITH_AVX2_BYTES]] static std::uint64_t signs(Letters low, Letters high) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(__m256i(low))) |
           static_cast<std::uint64_t>(_mm256_movemask_epi8(__m256i(high))) << 32U;
  }
  // Takes four of the ends, and gives each number as two of four digits.
  [[KITH_AVX2_BYTES]] static __m256i next_four(const char* at, std::uint64_t& ends) {
    const auto before_end = [&] [[KITH_AVX2_BYTES]] {
      const char* const word = at + std::countr_zero(std::exchange(ends, ends & (ends - 1))) - 8;
      return _mm256_broadcastq_epi64(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(word)));
    };
    const __m256i a = before_end(), b = before_end(), c = before_end(), d = before_end();
    const __m256i words = _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x0C), _mm256_blend_epi32(c, d, 0xC0), 0xF0);
    auto earlier = __m256i(outside_digits(Letters(words)));
#pragma GCC unroll 3
    for (const int bits : {8, 16, 32}) earlier |= _mm256_srli_epi64(earlier, bits);
    const __m256i digits = ~earlier & words & _mm256_set1_epi8(0x0F);
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 + (1 << 8))),
                             _mm256_set1_epi32(100 + (1 << 16)));
  }
};
#endif

// Returns kernel(Bytes{}) if the width and the processor have such operations, and else `otherwise`.
auto with_byte_vectors([[maybe_unused]] Simd simd, [[maybe_unused]] const auto& kernel, auto otherwise) {
#if defined(__x86_64__)
  if (simd.bits >= 512 && __builtin_cpu_supports("avx512vbmi2")) return Avx512Bytes::run(kernel);
  if (simd.bits >= 256 && __builtin_cpu_supports("bmi")) return Avx2Bytes::run(kernel);
#endif
  return otherwise;
}

}  // namespace kith
