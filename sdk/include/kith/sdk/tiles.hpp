// A tile holds a value for each of 16 sources at each target: [target · 16 + lane].
#pragma once

#include <kith/sdk/graph.hpp>

#include <array>

namespace kith {

inline constexpr std::size_t lanes = KITH_MAX_SOURCES;
// Targets to deliver at a time, so that their scores stay in the cache.
inline constexpr Node tile_piece = 256;

// Sources that are worked on together. Lane i has the pairs [first_pair[i], first_pair[i + 1]).
struct SourceBatch {
  std::size_t count = 0;
  std::array<Node, lanes> sources{};
  std::array<std::size_t, lanes + 1> first_pair{};
};

// Calls visit(batch) for up to `width` sources at a time. Pairs with one source share a lane if they are adjacent.
template <class Visit>
void for_source_batches(std::span<const Pair> pairs, std::size_t width, Visit&& visit) {
  for (std::size_t next = 0; next < pairs.size();) {
    SourceBatch batch;
    for (; batch.count < width && next < pairs.size(); ++batch.count) {
      const Node source = batch.sources[batch.count] = pairs[next].source;
      batch.first_pair[batch.count] = next;
      while (next < pairs.size() && pairs[next].source == source) ++next;
    }
    batch.first_pair[batch.count] = next;
    visit(batch);
  }
}

}  // namespace kith
