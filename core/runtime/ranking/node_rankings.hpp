#pragma once

#include <kith/runtime/ranking.hpp>

namespace kith {

// For each point, a ranking for each of the split's asking nodes. `depth` is that of RankingsWanted.
std::vector<SmallRankings> rank_each_node(const PreparedIndex& index, const Split& split, std::uint64_t depth,
                                          const Resources& resources);

}  // namespace kith
