#pragma once

#include <kith/io/lists.hpp>
#include <kith/runtime/ranking.hpp>

namespace kith {

// Ranks a split by scores that were computed elsewhere. Pairs that the split does not ask about are ignored. One that
// the file lacks is an error or, with `missing_last`, ties with the other such below all the rest.
ExactRanking rank_score_file(const PairFile& file, const Split& split, bool missing_last, const RankingsWanted& wanted,
                             const Resources& resources);

}  // namespace kith
