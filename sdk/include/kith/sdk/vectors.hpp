// Vector instructions chosen at run time: one kernel, compiled once for each width.
#pragma once

#if defined(__x86_64__)
#define KITH_TARGET_512 gnu::target("avx512f,avx512dq,avx512bw,avx512vl")
#endif

namespace kith {

template <unsigned Bits>
struct VectorWidth {
  static constexpr unsigned doubles = Bits / 64;
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
  typedef double Vector __attribute__((vector_size(Bits / 8), may_alias, aligned(8)));
};

#if defined(__x86_64__)
namespace detail {
template <class Kernel>
[[KITH_TARGET_512, gnu::flatten]] void run_512(Kernel& kernel) {
  kernel(VectorWidth<512>{});
}
template <class Kernel>
[[gnu::target("avx2"), gnu::flatten]] void run_256(Kernel& kernel) {
  kernel(VectorWidth<256>{});
}
}  // namespace detail
#endif

// Calls kernel(VectorWidth<bits>{}), with everything that it calls compiled for that width. To give the same bits at
// every width, a kernel works lane by lane and never sums across lanes.
template <class Kernel>
void with_vectors([[maybe_unused]] unsigned bits, Kernel&& kernel) {
#if defined(__x86_64__)
  if (bits >= 512) return detail::run_512(kernel);
  if (bits >= 256) return detail::run_256(kernel);
#endif
  kernel(VectorWidth<128>{});
}

}  // namespace kith
