// Vector loops for picking the best few of many scores.
#pragma once

#include <kith/detail/entries.hpp>
#include <kith/runtime/top_lists.hpp>

#include <optional>

namespace kith {

// The most that `sort_few` takes, and the greatest rank of `guess_at_rank`.
inline constexpr std::size_t few = 64;

// The place of an entry that about `rank` of the row reach, and seldom fewer. The row has at least `few`.
std::optional<std::size_t> guess_at_rank(std::span<const Node> targets, const double* scores, std::size_t rank,
                                         Simd simd);

// Replaces `kept` with the entries that pass as in EntryFilter, but for those that equal the bar's score and have a
// later target.
void keep_reaching(std::span<const Node> targets, const double* scores, double least, Prediction bar, EntryList& kept);

// Writes a row's entries in the order of ranks_before. Up to 15 more targets and scores are read.
void sort_few(Node source, std::span<const Node> targets, const double* scores, Simd simd, Prediction* sorted);

}  // namespace kith
