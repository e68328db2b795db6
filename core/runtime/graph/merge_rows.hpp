#pragma once

#include <kith/runtime/edge_list.hpp>

namespace kith {

// The edges that rows make, by the rules of EdgeList.
PairList merge_rows(PairList rows, Repeats repeats, Dropped& dropped, const Resources& resources);

}  // namespace kith
