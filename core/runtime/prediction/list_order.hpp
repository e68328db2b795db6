// The last steps that put a list of predictions in its true order.
#pragma once

#include "top_scanner.hpp"

namespace kith {

// Gives the scores that tie one value, and puts them in the order of their nodes. A search ties all but the few that
// lie on either side of a boundary of tie_class.
void level_ties(std::span<Prediction> list);

// A search passes over the pairs that score 0, which rank above any that score less. So a list ends before its first
// negative score, unless it has room for all those pairs; it then gets them. `sources` are the rows that were searched,
// and `negatives` how many of their candidates score below 0, if that is known.
void place_zeros(std::vector<Prediction>& list, const Search& search, std::size_t count, std::span<const Node> sources,
                 std::optional<std::uint64_t> negatives);

}  // namespace kith
