#pragma once

#include <kith/runtime/predictor.hpp>

#include <deque>

#include "node_search.hpp"

namespace kith {

// Predicts with an index that scores only the best pairs of cheaper ones; see kith_reranking.
class Reranker {
 public:
  Reranker(const PreparedIndex& index, std::span<const std::string> proposers, const Resources& resources,
           std::uint64_t seed);

  // How many pairs each proposer lists, for `count` that are wanted.
  static std::size_t depth_overall(std::size_t count) {
    return std::max<std::size_t>(10 * std::min(count, SIZE_MAX / 10), 10'000);
  }
  static std::size_t depth_for_node(std::size_t count) {
    return std::max<std::size_t>(8 * std::min<std::size_t>(count, max_nodes), 20);
  }

  std::string caveat() const;
  // `propose(proposer, depth)` lists one cheap index's best pairs.
  std::vector<Prediction> top(std::size_t count,
                              const std::function<std::vector<Prediction>(const PreparedIndex&, std::size_t)>& propose,
                              const Resources& resources) const;
  std::vector<Prediction> top_for(Node x, std::size_t count, const Resources& resources) const;
  void top_for_each(std::span<const Node> nodes, std::size_t count, const EdgeList& excluded,
                    const Resources& resources, const Predictor::Take& take) const;

 private:
  const PreparedIndex& index_;
  std::deque<PreparedIndex> proposers_;
  std::deque<NodeSearch> searches_;
};

}  // namespace kith
