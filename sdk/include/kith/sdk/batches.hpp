#pragma once

#include <array>
#include <cstddef>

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

// Writes the places below `count` at which keep(place) holds, with no branch. `places` has room for count + 1.
// Returns how many there are.
template <class Place, class Keep>
[[gnu::always_inline]] inline std::size_t places_where(std::size_t count, Place* places, Keep&& keep) {
  Place* next = places;
  in_batches(
      count, [&](std::size_t i) { return static_cast<unsigned>(keep(i)); },
      [&](std::size_t i, unsigned kept) {
        *next = static_cast<Place>(i);
        next += kept;
      });
  return static_cast<std::size_t>(next - places);
}

}  // namespace kith
