// The SDK for plugins, with the kernels that most indices need. Heavier ones, such as kernels/walks.hpp, are
// included where they are used.
#pragma once

#include <kith/kernels/common_neighbours.hpp>
#include <kith/kernels/degree_formula.hpp>
#include <kith/kernels/pair_formula.hpp>
#include <kith/sdk/export.hpp>
#include <kith/sdk/other_index.hpp>
#include <kith/sdk/owned_graph.hpp>
#include <kith/sdk/random.hpp>

#include <cmath>

namespace kith {

// top / bottom, and 0 where bottom is 0.
inline double ratio(double top, double bottom) { return bottom == 0 ? 0 : top / bottom; }

}  // namespace kith
