#pragma once

#include <kith/runtime/resources.hpp>
#include <kith/sdk/owned_graph.hpp>

namespace kith {

// Each target is twice a node, plus a flag, which is carried along and not sorted by. All nodes are below `nodes`.
void sort_flagged_pairs(Pairs& pairs, Node nodes, const Resources& resources);

}  // namespace kith
