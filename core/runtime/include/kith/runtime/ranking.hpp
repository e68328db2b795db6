#pragma once

#include <kith/runtime/prepared_index.hpp>
#include <kith/runtime/small_rankings.hpp>
#include <kith/runtime/split.hpp>

#include <functional>

namespace kith {

// Which rankings to make.
struct RankingsWanted {
  bool whole = true, of_nodes = false, of_edges = false;
  // In those of nodes and edges, a test edge that this many non-edges beat needs no exact place.
  std::uint64_t depth = UINT64_MAX;

  // A test edge with no negatives of its own is ranked against those of its node.
  bool needs_nodes(const Split& split) const { return of_nodes || (of_edges && !split.edge_negatives); }
};

// Where the test edges fall among the non-edges.
struct ExactRanking {
  std::uint64_t positives = 0;
  std::uint64_t negatives = 0;
  std::vector<kith_level> levels = {};  // best first; none if the whole ranking was not wanted

  // Of the index that was ranked; see PreparedIndex.
  std::vector<Diagnostic> diagnostics = {};
  std::vector<const Plugin*> reached = {};

  // Each node's test edges against all its non-edges; and each test edge against its own negatives, if it has those.
  SmallRankings of_nodes = {}, of_edges = {};
};

// Throws an Error of status KITH_UNDEFINED unless the split has a test edge and a non-edge.
void require_something_to_rank(const Split& split);

// The nodes that have a ranking of their own: those of the first side that have an edge in `test`.
std::vector<Node> asking_nodes(const Nodes& nodes, Graph test);
// Theirs, yet to be filled.
SmallRankings rankings_of(std::span<const Node> asking, Graph test);

// Each test edge against its own negatives. `scores` are those of the test edges, and then of those negatives.
SmallRankings rank_each_edge(const EdgeNegatives& negatives, std::span<const double> scores);

// Ranks finite scores.
ExactRanking rank_scores(std::span<const double> positives, std::span<const double> negatives, unsigned vector_bits);

// One ranking for each point. The index must have been prepared on `split.train`.
std::vector<ExactRanking> rank(const PreparedIndex& index, const Split& split, const Resources& resources,
                               const RankingsWanted& wanted = {});

// Prepares and ranks a sweep, and calls `ranked` or `refused` once for each point. An error ends up with the points
// that cause it, and no others; only cancellation is thrown.
void rank_sweep(const Plugin& index, std::span<const Values> points, const Split& split, const Resources& resources,
                std::uint64_t seed, const std::function<void(std::size_t, const ExactRanking&)>& ranked,
                const std::function<void(std::size_t, const Error&)>& refused, const RankingsWanted& wanted = {});

}  // namespace kith
