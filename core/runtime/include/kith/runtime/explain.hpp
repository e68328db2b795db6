#pragma once

#include <kith/runtime/prepared_index.hpp>

#include <string>

namespace kith {

// What in the graph lies behind a non-edge's score, in the nodes' names: the common neighbours; the paths of three
// steps, if the index looks that far; failing both, a shortest path; and the degrees, if the index goes by classes.
std::string explain(const PreparedIndex& index, Pair pair);

}  // namespace kith
