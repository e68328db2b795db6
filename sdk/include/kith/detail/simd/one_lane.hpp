#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace kith {

// The operations of `with_lanes`, on one lane: the form for any processor, and the definition of the others.
// A Pack has a number in each lane, with arithmetic for 32-bit integers, products of doubles, and comparisons that give
// a Mask.
struct OneLane {
  static constexpr std::size_t count = 1;
  static constexpr unsigned bounds_at_once = 2;
  template <class T>
  using Pack = T;
  using Mask = unsigned;  // a bit for each lane
  static constexpr Mask all = 1;

  // The lanes below `end` of a pack that begins at `start`, which is below it.
  static Mask present(std::size_t /*start*/, std::size_t /*end*/) { return all; }
  static std::size_t count_of(Mask mask) { return mask; }

  // Absent lanes are not read.
  template <class T>
  static T load(const T* from, Mask /*present*/ = all, T /*absent*/ = 0) {
    return *from;
  }
  static void store(auto* to, auto pack) { *to = pack; }
  // Stores the kept lanes first, and anything in the others.
  static void compress(auto* to, auto pack, Mask /*kept*/) { *to = pack; }
  // The low 16 bits of each lane are table[place]. The table has one entry to spare.
  static std::uint32_t gather(const std::uint16_t* table, std::uint32_t place) { return table[place]; }
  // A table of 64 entries, which is kept in registers if they can hold it.
  static const std::uint32_t* small_table(const std::uint32_t* entries) { return entries; }
  static std::uint32_t look_up(const std::uint32_t* table, std::uint32_t place) { return table[place]; }

  static std::uint32_t counting_from(std::size_t start) { return static_cast<std::uint32_t>(start); }
  static std::uint32_t running_sums(std::uint32_t pack) { return pack; }
  // In every lane.
  static std::uint32_t last_of(std::uint32_t pack) { return pack; }
  static auto select(Mask mask, auto chosen, auto otherwise) { return mask ? chosen : otherwise; }
  static std::int32_t clamp(std::int32_t pack, std::int32_t low, std::int32_t high) {
    return std::min(std::max(pack, low), high);
  }
  static Mask has_any(std::uint32_t pack, std::uint32_t bits) { return (pack & bits) != 0; }

  static std::int32_t high_bits(double pack) { return static_cast<std::int32_t>(bits_of(pack) >> 32); }
  static Mask not_finite(double pack) { return !std::isfinite(pack); }
  // Neither 0, nor finite and below `least`.
  static Mask passing(double pack, double least) { return (pack != 0) & !((pack < least) & (pack >= -DBL_MAX)); }
  static bool same_bits(double pack, double other) { return bits_of(pack) == bits_of(other); }
  // The lanes whose bits differ from the lane before, which for the first is the last of `previous`.
  static Mask changes(double previous, double pack) { return !same_bits(previous, pack); }
  // How many of `bounds_at_once` bounds are at or below the value.
  static unsigned count_reached(double value, const double* bounds) {
    return static_cast<unsigned>(value >= bounds[0]) + static_cast<unsigned>(value >= bounds[1]);
  }
  // The lanes of `ours` that equal any lane of `theirs`.
  static Mask intersect(std::uint32_t ours, std::uint32_t theirs) { return ours == theirs; }

 private:
  static std::int64_t bits_of(double value) { return std::bit_cast<std::int64_t>(value); }
};

}  // namespace kith
