// Equal scores often come together, and then are counted together.
#pragma once

#include <cstdint>
#include <span>

namespace kith {

// Room for this many more than are asked for, since whole vectors are written.
inline constexpr std::size_t runs_slack = 16;

struct Runs {
  double* scores = nullptr;
  std::int32_t* times = nullptr;
  std::size_t count = 0;
  bool all_finite = true;
};

// Appends each run of equal neighbours.
void append_runs(std::span<const double> scores, unsigned vector_bits, Runs& runs);
// The same for rows of KITH_MAX_SOURCES scores, where equal rows, as twins have, are one too.
void append_tile_runs(std::span<const double> scores, unsigned vector_bits, Runs& runs);

// Lists the places of the odd numbers, and returns how many.
std::size_t places_of_odd(std::span<const std::uint32_t> numbers, unsigned vector_bits, std::uint32_t* places);

}  // namespace kith
