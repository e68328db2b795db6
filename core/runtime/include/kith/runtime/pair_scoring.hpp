// Scores a list of non-edges. The score of pairs[i] at a point is at [point * pairs.size() + i], and each is finite.
#pragma once

#include <kith/runtime/prepared_index.hpp>

namespace kith {

Buffer<double> score(const PreparedIndex& index, std::span<const Pair> pairs, const Resources& resources);

// On the calling thread alone, at a cost that does not grow with the graph.
void score_here(const PreparedIndex& index, std::span<const Pair> pairs, double* scores);

}  // namespace kith
