#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace kith::walk {

struct Range {
  Node begin = 0;
  Node end = 0;
};

// The graph renumbered for walking. Breadth-first order keeps a walk within a short range of numbers and in the
// cache; sorting short stretches of that order by degree makes the loops over neighbours predictable. That pays only
// for dense walks, so a graph whose walks stay sparse keeps its numbers.
class WalkGraph {
 public:
  // `through` weighs the inner nodes of a walk; empty for all ones.
  WalkGraph(Graph original, std::span<const double> through, bool renumber)
      : graph_(original), through_(through), renumbered_(renumber) {
    if (!renumber) {
      order_.resize(original.nodes());
      std::iota(order_.begin(), order_.end(), 0);
      return;
    }
    choose_order(original);
    copy_edges(original);
    graph_ = {original.nodes(), offsets_.data(), neighbours_.data()};
    if (!through.empty()) {
      for (const Node x : order_) own_through_.push_back(through[x]);
      through_ = own_through_;
    }
    find_extents();
  }
  WalkGraph(const WalkGraph&) = delete;
  WalkGraph& operator=(const WalkGraph&) = delete;

  static double bytes(Graph graph, bool renumber) {
    return renumber ? 32.0 * graph.nodes() + 8 * static_cast<double>(graph.edges()) : 4.0 * graph.nodes();
  }

  Graph graph() const { return graph_; }
  bool renumbered() const { return renumbered_; }
  std::span<const Node> order() const { return order_; }
  Node position(Node original) const { return renumbered_ ? position_[original] : original; }
  bool weighted() const { return !through_.empty(); }
  const double* through() const { return through_.data(); }

  // Holds `range` and all its neighbours.
  Range widened(Range range) const {
    if (!renumbered_) return {0, graph_.nodes()};
    return {lowest_from_[range.begin], highest_up_to_[range.end - 1] + 1};
  }

 private:
  void choose_order(Graph original) {
    constexpr std::size_t stretch = 128;
    const auto by_degree = [original](Node x, Node y) {
      return Pair{original.degree(x), x} < Pair{original.degree(y), y};
    };
    position_.assign(original.nodes(), 0);  // marks the nodes seen, until the order is known
    order_.reserve(original.nodes());
    for (Node root = 0; root < original.nodes(); ++root) {
      if (position_[root] != 0) continue;
      const std::size_t component = order_.size();
      position_[root] = 1;
      order_.push_back(root);
      for (std::size_t next = component; next < order_.size(); ++next) {
        for (const Node y : original.neighbours(order_[next])) {
          if (std::exchange(position_[y], 1) == 0) order_.push_back(y);
        }
      }
      for (std::size_t first = component; first < order_.size(); first += stretch) {
        std::sort(order_.data() + first, order_.data() + std::min(first + stretch, order_.size()), by_degree);
      }
    }
    for (Node x = 0; x < original.nodes(); ++x) position_[order_[x]] = x;
  }

  void copy_edges(Graph original) {
    // offsets_[x + 1] is x's cursor, and ends up at the end of x's neighbours.
    offsets_.assign(order_.size() + 2, 0);
    for (Node x = 0; x < original.nodes(); ++x) offsets_[x + 2] = offsets_[x + 1] + original.degree(order_[x]);
    neighbours_.resize(2 * original.edges());
    for (Node x = 0; x < original.nodes(); ++x) {
      for (const Node y : original.neighbours(order_[x])) neighbours_[offsets_[position_[y] + 1]++] = x;
    }
  }

  void find_extents() {
    const Graph walked = graph();
    lowest_from_.resize(walked.nodes());
    highest_up_to_.resize(walked.nodes());
    Node highest = 0;
    for (Node x = 0; x < walked.nodes(); ++x) {
      highest = std::max({highest, x, walked.degree(x) == 0 ? x : walked.neighbours(x).back()});
      highest_up_to_[x] = highest;
    }
    Node lowest = walked.nodes();
    for (Node x = walked.nodes(); x-- > 0;) {
      lowest = std::min({lowest, x, walked.degree(x) == 0 ? x : walked.neighbours(x).front()});
      lowest_from_[x] = lowest;
    }
  }

  Graph graph_;
  std::span<const double> through_;
  bool renumbered_;
  Buffer<Node> order_, position_, neighbours_, lowest_from_, highest_up_to_;
  Buffer<std::uint64_t> offsets_;
  Buffer<double> own_through_;
};

}  // namespace kith::walk
