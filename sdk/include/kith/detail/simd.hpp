// The vector layer: the only code that knows an instruction set. A loop is written once, as a generic lambda, and is
// compiled for each width that may be chosen at run time. To give the same bits at every width, it works lane by lane
// and never sums real numbers across lanes.
//
// Arithmetic goes through `with_vectors`, on the compiler's own vector types. Filters, gathers and merges, which no
// compiler vectorises, go through `with_lanes`, on the operations that simd/one_lane.hpp lists.
#pragma once

#include <kith/detail/simd/avx2.hpp>
#include <kith/detail/simd/avx512.hpp>
#include <kith/detail/simd/one_lane.hpp>

// Marks a function or lambda that a kernel calls with packs. Clang flattens only the kernel's own calls; GCC flattens
// them all, unless one on the way is always_inline.
#if defined(__clang__)
#define KITH_IN_KERNEL __attribute__((always_inline))
#else
#define KITH_IN_KERNEL
#endif

namespace kith {

// The widest vectors that a loop may use.
struct Simd {
  Simd(unsigned widest = 128) : bits(widest) {}

  // The processor's.
  static Simd available() {
#if defined(__x86_64__)
    if (Avx512::is_supported()) return 512;
    if (__builtin_cpu_supports("avx2")) return 256;
#endif
    return 128;
  }

  unsigned bits;
};

template <unsigned Bits, class T = double, unsigned Alignment = sizeof(T)>
struct VectorWidth {
  static constexpr unsigned bits = Bits, doubles = Bits / 64;
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
  typedef T Vector __attribute__((vector_size(Bits / 8), may_alias, aligned(Alignment)));
};

namespace detail {
// The kernel is copied, so that no store can change what it has captured by value.
template <class Kernel, class Form>
[[gnu::flatten]] auto run_plain(const Kernel& kernel, Form form) {
  return Kernel(kernel)(form);
}
#if defined(__x86_64__)
template <class Kernel, class Form>
[[KITH_AVX512, gnu::flatten]] auto run_512(const Kernel& kernel, Form form) {
  return Kernel(kernel)(form);
}
template <class Kernel, class Form>
[[KITH_AVX2, gnu::flatten]] auto run_256(const Kernel& kernel, Form form) {
  return Kernel(kernel)(form);
}
#endif
}  // namespace detail

// Returns kernel(VectorWidth<bits>{}), with everything that it calls compiled for that width.
template <class Kernel>
auto with_vectors([[maybe_unused]] Simd simd, const Kernel& kernel) {
#if defined(__x86_64__)
  if (simd.bits >= 512) return detail::run_512(kernel, VectorWidth<512>{});
  if (simd.bits >= 256) return detail::run_256(kernel, VectorWidth<256>{});
#endif
  return kernel(VectorWidth<128>{});
}

// Returns kernel(Lanes{}), for the most lanes that the width has a form for. Another instruction set needs only a
// struct like OneLane, and a line here. The kernel should capture by value.
template <class Kernel>
auto with_lanes([[maybe_unused]] Simd simd, const Kernel& kernel) {
#if defined(__x86_64__)
  if (simd.bits >= 512) return detail::run_512(kernel, Avx512{});
  if (simd.bits >= 256) return detail::run_256(kernel, Avx2{});
#endif
  return detail::run_plain(kernel, OneLane{});
}

}  // namespace kith
