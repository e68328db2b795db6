// Vector loops for picking the best few of many scores.
#pragma once

#include <kith/detail/simd.hpp>
#include <kith/runtime/top_lists.hpp>

namespace kith {

// The most that `sort_few` takes, and the greatest rank of `bound_for_rank`.
inline constexpr std::size_t few = 64;

// A value that at least `rank` of the scores reach, and usually not many more. There are at least `few` scores.
double bound_for_rank(std::span<const double> scores, std::size_t rank, Simd simd);

// Writes a row's entries in the order of ranks_before, by counting, which has no branch to mispredict.
void sort_few(Node source, std::span<const Node> targets, const double* scores, Simd simd, Prediction* sorted);

}  // namespace kith
