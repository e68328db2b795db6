#pragma once

#include <kith/runtime/prepared_index.hpp>
#include <kith/runtime/split.hpp>

#include <functional>

namespace kith {

// Scores closer than this, relatively, tie: 1/2 + 1/3 + 1/6 depends on the order of summing.
inline constexpr double tie_tolerance = 1e-12;

// Where the test edges fall among the non-edges.
struct ExactRanking {
  std::uint64_t positives = 0;
  std::uint64_t negatives = 0;
  std::vector<kith_level> levels;  // best first

  // Of the index that was ranked; see PreparedIndex.
  std::vector<Diagnostic> diagnostics = {};
  std::vector<const Plugin*> reached = {};
};

// Throws an Error of status KITH_UNDEFINED unless the split has a test edge and a non-edge.
void require_something_to_rank(const Split& split);

// Ranks finite scores.
ExactRanking rank_scores(std::span<const double> positives, std::span<const double> negatives, unsigned vector_bits);

// One ranking for each point. The index must have been prepared on `split.train`.
std::vector<ExactRanking> rank(const PreparedIndex& index, const Split& split, const Resources& resources);

// Prepares and ranks a sweep, and calls `ranked` or `refused` once for each point. An error ends up with the points
// that cause it, and no others; only cancellation is thrown.
void rank_sweep(const Plugin& index, std::span<const Values> points, const Split& split, const Resources& resources,
                std::uint64_t seed, const std::function<void(std::size_t, const ExactRanking&)>& ranked,
                const std::function<void(std::size_t, const Error&)>& refused);

}  // namespace kith
