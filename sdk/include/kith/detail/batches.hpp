#pragma once

#include <kith/detail/simd.hpp>

#include <array>

namespace kith {

// Calls write(i, read(i)) for each i below `count`, but reads eight ahead of the writes, so `read` must not depend on
// them. Where a write's address comes from a read, as in a histogram or a filter, each later read may have to wait for
// it: virtual machines often forbid the processor to guess. Batches pay that wait once in eight.
template <class Read, class Write>
[[gnu::always_inline]] inline void in_batches(std::size_t count, Read&& read, Write&& write) {
  constexpr std::size_t batch = 8;
  std::size_t i = 0;
  for (; i + batch <= count; i += batch) {
    std::array<decltype(read(i)), batch> values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
#pragma GCC unroll 8
    for (std::size_t j = 0; j < batch; ++j) values[j] = read(i + j);
    asm volatile("" ::: "memory");  // or the compiler would sink the reads again
#pragma GCC unroll 8
    for (std::size_t j = 0; j < batch; ++j) write(i + j, values[j]);
  }
  for (; i < count; ++i) write(i, read(i));
}

// The same for each pack of lanes. A pack of many is a batch already.
template <class Lanes>
KITH_IN_KERNEL void for_packs(std::size_t count, const auto& read, const auto& write) {
  if constexpr (Lanes::count == 1) return in_batches(count, read, write);
  for (std::size_t i = 0; i < count; i += Lanes::count) write(i, read(i));
}

// Writes the places below `count` at which keep(place) holds, with no branch. `places` has space for a pack more.
// Returns how many there are.
template <class Lanes = OneLane>
KITH_IN_KERNEL std::size_t places_where(std::size_t count, std::uint32_t* places, auto keep) {
  std::uint32_t* next = places;
  for_packs<Lanes>(
      count, [&](std::size_t i) KITH_IN_KERNEL -> typename Lanes::Mask { return Lanes::present(i, count) & keep(i); },
      [&](std::size_t i, typename Lanes::Mask kept) KITH_IN_KERNEL {
        Lanes::compress(next, Lanes::counting_from(i), kept);
        next += Lanes::count_of(kept);
      });
  return static_cast<std::size_t>(next - places);
}

}  // namespace kith
