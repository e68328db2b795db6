#pragma once

#include <kith/runtime/metric.hpp>
#include <kith/runtime/pair_scoring.hpp>

#include "checks.hpp"

namespace kith::test {

// With the fixtures' folder, and their library `faulty` loaded.
Catalogue& catalogue();

// "a-b b-c x": two edges, and a node with none.
Network network_from(std::string_view text, bool bipartite = false);
// The same notation, sorted by name.
std::string edges_text(const Nodes& nodes, std::span<const Pair> edges);
std::string edges_text(const Network& network);
Split split_from(std::string_view train, std::string_view test);

// Hubs, lattices, dense parts, chains, twins and isolated nodes, in a mix that depends on the seed.
Network random_network(std::uint64_t seed, Node most_nodes, bool bipartite = false);

// Three hubs, which are linked to each other and to over half of the nodes. Edges weigh 1 or 2.
Network network_with_hubs(bool directed);

// The same edges with random weights, times and attributes. With `directed`, each runs one way or both.
Network with_random_data(const Network& plain, std::uint64_t seed, bool directed = false);

double score_of(std::string_view spec, const Network& network, std::string_view x, std::string_view y);
ExactRanking ranking_of(std::string_view spec, const Split& split, const Resources& resources = {});
double measure(std::string_view metric, const ExactRanking& ranking);

// Every pair that may link and is in none of the graph's edges nor in `excluded`.
Pairs non_edges(const Nodes& nodes, Graph graph, const EdgeList& excluded = {});

// 128, and each wider one that this processor has.
std::vector<unsigned> vector_widths();

}  // namespace kith::test
