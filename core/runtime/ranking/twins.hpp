#pragma once

#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/prepared_index.hpp>

namespace kith {

// What is left to scan of an index that has twins; see kith_twins. A pair of stand-ins counts for all the pairs of
// their twins. The few for which that does not hold are not scanned, but listed. So are the pairs that an index
// leaves unscored.
struct Twins {
  Twins(const PreparedIndex& index, const EdgeList& test, const Resources& resources);

  bool any() const { return !weights.empty(); }

  Node rows;                         // at the start of the order
  Buffer<std::int32_t> weights;      // for each node, how many it stands for; empty if there are no twins
  EdgeList excluded;                 // if not empty, the pairs that the scan leaves out, in place of the test edges
  Pairs listed;                      // those that stand for non-edges, and pairs of twins
  std::vector<std::uint64_t> times;  // the non-edges that each of those stands for
};

}  // namespace kith
