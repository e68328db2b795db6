#pragma once

#include <kith/runtime/edge_list.hpp>

namespace kith {

// Both ends of each pair are below `nodes`.
void sort_pairs(Pairs& pairs, Node nodes, const Resources& resources);

}  // namespace kith
