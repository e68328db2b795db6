// Are the two columns of an edge list two kinds of thing, such as users and films?
#pragma once

#include <kith/runtime/network.hpp>

namespace kith {

// `signs` are those of the header; see signs_of_two_kinds.
// Two kinds that have no name in common.
bool are_two_kinds_apart(std::span<const Pair> pairs, int signs);
// Two kinds that were each numbered from the start, so that user 7 and film 7 are taken for one node.
bool are_two_kinds_sharing_numbers(std::span<const Pair> listed, int signs);

// Whether nearly every pair of nodes is listed, as in a matrix.
bool lists_most_pairs(std::span<const Pair> listed);

}  // namespace kith
