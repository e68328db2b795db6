// Naive versions of what the fast paths compute.
#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/ranking.hpp>

namespace kith::test {

// The index's formula on dense matrices: [x * nodes + y]. The graph is as the prepared index has it.
std::vector<double> naive_scores(const Spec& index, Graph graph);
bool has_oracle(const std::string& index);

// Compares every level with every negative.
ExactRanking naive_ranking(std::vector<double> positives, const std::vector<double>& negatives);

// "hits/above/tied" for each level.
std::string counts_of(const ExactRanking& ranking);

}  // namespace kith::test
