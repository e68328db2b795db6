// Multiplying and adding with one rounding, which most processors do as fast as either alone.
#pragma once

#include <kith/detail/simd.hpp>

namespace kith {

// A VectorWidth with add_product(sum, factor, vector), which is sum += factor · vector.
template <unsigned Bits>
struct FusedWidth;

#if defined(__x86_64__)
#define KITH_FMA gnu::target("avx2,fma")

template <>
struct FusedWidth<512> : VectorWidth<512> {
  [[KITH_AVX512]] static void add_product(Vector& sum, double factor, const Vector& vector) {
    sum = _mm512_fmadd_pd(_mm512_set1_pd(factor), vector, sum);
  }
};
template <>
struct FusedWidth<256> : VectorWidth<256> {
  [[KITH_FMA]] static void add_product(Vector& sum, double factor, const Vector& vector) {
    sum = _mm256_fmadd_pd(_mm256_set1_pd(factor), vector, sum);
  }
};
template <>
struct FusedWidth<128> : VectorWidth<128> {
  [[KITH_FMA]] static void add_product(Vector& sum, double factor, const Vector& vector) {
    sum = _mm_fmadd_pd(_mm_set1_pd(factor), vector, sum);
  }
};

namespace detail {
// Without the instruction, one rounding would take many times as long as two.
struct Unfused : VectorWidth<128> {
  static void add_product(Vector& sum, double factor, const Vector& vector) { sum += factor * vector; }
};
template <class Kernel, class Form>
[[KITH_FMA, gnu::flatten]] void run_fused(const Kernel& kernel, Form form) {
  Kernel{kernel}(form);
}
}  // namespace detail
#else
template <>
struct FusedWidth<128> : VectorWidth<128> {
  static void add_product(Vector& sum, double factor, const Vector& vector) {
    sum = Vector{std::fma(factor, vector[0], sum[0]), std::fma(factor, vector[1], sum[1])};
  }
};
#endif

// As with_vectors. Every width gives the same bits, but an x86 processor without AVX2 and FMA gives others.
template <class Kernel>
void with_fused_vectors([[maybe_unused]] Simd simd, const Kernel& kernel) {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return kernel(detail::Unfused{});
  if (simd.bits >= 512) return detail::run_512(kernel, FusedWidth<512>{});
  if (simd.bits >= 256) return detail::run_fused(kernel, FusedWidth<256>{});
  detail::run_fused(kernel, FusedWidth<128>{});
#else
  kernel(FusedWidth<128>{});
#endif
}

}  // namespace kith
