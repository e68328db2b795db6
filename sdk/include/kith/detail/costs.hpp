// What work costs, as measured on one machine. Kith chooses between methods and estimates its time by
// these figures. They are the same on every machine, because another method may round its sums differently.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kith::costs {

// A list is searched, and not read through, if it is this many times as long as the nodes that are sought in it.
inline constexpr unsigned merge_ratio = 8;        // when merging node by node
inline constexpr unsigned pack_merge_ratio = 32;  // when merging a pack against a pack
inline constexpr unsigned marks_ratio = 16;       // when those nodes are marked in an array

inline constexpr unsigned cached_edges = 50'000;         // on a smaller graph, fetching lists ahead does not pay
inline constexpr unsigned long_list = 32;                // past this mean length, later parts of lists are fetched too
inline constexpr unsigned most_bitset_degree = 512;      // past it, a row's communities are found one pair at a time
inline constexpr unsigned most_compared_levels = 48;     // past it, the scores of a row are sorted, and then searched
inline constexpr unsigned most_strength_classes = 3000;  // past it, a table of pairs of classes takes too much memory

// In steps along a path: the paths that are left once hubs are classes, each of which now costs more, and the classes.
inline constexpr unsigned most_hub_classes = 512;
constexpr double paths_beside_hubs(double paths, double nodes, double classes) {
  return 2 * paths + classes * (8 * classes + nodes);
}

// All dot products, in nanoseconds: by an index of the columns, by sparse rows against 16 sources, or by dense rows.
constexpr double indexed_products(double products) { return 3 * products; }
constexpr double sparse_products(double nodes, double entries) { return nodes * (nodes + entries / 16); }
constexpr double dense_products(double nodes, double width) { return nodes * nodes * (1 + width / 24); }

// A step of a walk after which so many points are delivered, in units of one edge of a dense step.
constexpr std::uint64_t sparse_edge(std::uint64_t points) { return 3 + 2 * points; }
constexpr std::uint64_t dense_node(std::uint64_t points) { return 8 + 28 * points; }
// Walks of three steps for listed pairs, for each first step: by meeting two lists, or by walking on along one.
constexpr std::uint64_t meeting(std::uint64_t both_lengths) { return 8 + both_lengths / 8; }
constexpr std::uint64_t walking(std::uint64_t length) { return 12 + length; }

// For the trial of `predict`, in steps along a path: making an index ready, and the paths from one node when 16 nodes
// walk together.
constexpr double trial_preparation(double edges) { return 20 * edges; }
constexpr double dense_paths(double nodes, double edges, double steps) { return nodes + steps * edges / 8; }

// Another thread pays only for this many edges: in a trial, and when a graph is built.
inline constexpr unsigned trial_thread_edges = 3000, graph_thread_edges = 100'000;

// The rest are in seconds. For the inverse:
inline constexpr double sparse_entry = 0.05e-9;     // a factor's entry, for one source
inline constexpr double dense_row_entry = 0.04e-9;  // an entry of the dense tail, for one source
inline constexpr double dense_cube = 0.012e-9;      // inverting the tail, times its size cubed
inline constexpr double solved_pair = 1e-9;         // delivering a score
constexpr double lanczos_step(double nodes, double edges) { return 1e-9 * (2 * edges + 6 * nodes); }
constexpr double lone_solve(double nodes, double entries) { return 2e-9 * (entries + 5 * nodes); }

constexpr double simrank_row(double nodes, double edges) { return 2e-9 * nodes + 0.5e-9 * edges; }

// The work that `predict` and `stack` allow themselves unless they are told, on one thread.
constexpr double default_budget(double edges) { return std::clamp(80e-6 * edges, 5.0, 100.0); }
// In the trial of `predict`: a step along a path; and for an index that reranks, a pair that is proposed.
inline constexpr double path_step = 2e-9, reranked_pair = 3e-6;

}  // namespace kith::costs
