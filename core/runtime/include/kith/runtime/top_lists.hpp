// The best non-edges, exactly and in bounded memory. The index must have been prepared for one point.
// Pairs that score 0 are listed only on the way to negative ones, and those in `excluded` never.
#pragma once

#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/prepared_index.hpp>

#include <bit>
#include <functional>

namespace kith {

struct Prediction {
  Pair pair;
  double score;
};

// A score less its last twelve bits, which depend on the order of summing.
constexpr double tie_class(double score) {
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(score) + 0x800U) & ~std::uint64_t{0xFFF});
}

// Higher scores first, and those that tie in the order of their nodes.
constexpr bool ranks_before(const Prediction& a, const Prediction& b) {
  return tie_class(a.score) != tie_class(b.score) ? a.score > b.score : a.pair < b.pair;
}

std::vector<Prediction> top_pairs(const PreparedIndex& index, std::size_t count, const EdgeList& excluded,
                                  const Resources& resources);

// The best pairs that touch one of `nodes`, which is ascending. That node is the source.
std::vector<Prediction> top_pairs_of(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                                     const EdgeList& excluded, const Resources& resources);

// Calls take(predictions) for each of the distinct `nodes` in turn, on the calling thread.
void top_for_each_node(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                       const EdgeList& excluded, const Resources& resources,
                       const std::function<void(std::span<const Prediction>)>& take);

}  // namespace kith
