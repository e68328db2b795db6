// An index's scores for all non-edges of a sample, taken through each of its scoring forms.
#pragma once

#include "samples.hpp"

namespace kith::conformance {

// Each result is [point * pairs + i].
Buffer<double> scores_by_pairs(const PreparedIndex& index, std::span<const Pair> pairs);
// What the pairs would score if they were beyond the declared distance.
Buffer<double> far_scores(const PreparedIndex& index, std::span<const Pair> pairs);
// The host must have scanned these rows before, since nothing here checks their bounds.
Buffer<double> scores_by_rows(const PreparedIndex& index, std::span<const Pair> pairs, bool earlier_only);

// The non-edges that are more than `distance` steps apart.
Pairs pairs_beyond(const Sample& sample, unsigned distance);

}  // namespace kith::conformance
