#pragma once

#include <kith/runtime/prepared_index.hpp>

#include <string>

namespace kith {

struct Reason {
  std::string claim;                          // "7 common neighbours"
  std::vector<std::vector<Node>> paths = {};  // the inner nodes of a few, from the pair's source
  bool has_more = false;
};

// What in the graph lies behind a non-edge's score: the common neighbours; the paths of three steps, if the index looks
// that far; failing both, a shortest path; the degrees, if the index goes by classes; the attributes that the ends
// share; and the features that raised the score, if the index learns.
std::vector<Reason> reasons_for(const PreparedIndex& index, Pair pair);

// The same as one line, in the nodes' names.
std::string explain(const PreparedIndex& index, Pair pair);

}  // namespace kith
