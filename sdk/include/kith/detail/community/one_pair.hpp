#pragma once

#include <kith/detail/overlap.hpp>
#include <kith/sdk/buffer.hpp>

#include <cmath>
#include <vector>

namespace kith::community {

// A pair's community, found from scratch.
template <class Formula>
class OnePair {
 public:
  OnePair(Graph graph, Simd simd) : graph_(graph), simd_(simd), marks_(graph.nodes(), 0), weights_(graph.nodes()) {}

  // For paths of two steps, whose inner nodes are given.
  double over_neighbours(std::span<const Node> inner) {
    for (const Node z : inner) marks_[z] |= inside;
    double sum = 0;
    for (const Node z : inner) sum += term(z, inner, 2);
    for (const Node z : inner) marks_[z] = 0;
    return sum;
  }

  std::pair<double, double> sum_and_paths(Node x, Node y, unsigned length) {
    inner_.clear();
    if (length == 2) {
      for_common_neighbours(graph_, x, y, simd_, [&](Node z) { inner_.push_back(z); });
      return {over_neighbours(inner_), static_cast<double>(inner_.size())};
    }
    if (graph_.degree(x) > graph_.degree(y)) std::swap(x, y);
    for (const Node z : graph_.neighbours(x)) marks_[z] |= near_x;
    for (const Node z : graph_.neighbours(y)) marks_[z] |= near_y;
    find_paths(x, y);
    for (const Node z : inner_)
      weights_[z] = std::sqrt(term(z, inner_, (marks_[z] & near_x) + (marks_[z] & near_y) / near_y));
    double sum = 0;
    for (const auto [u, v] : paths_) sum += weights_[u] * weights_[v];
    for (const Node end : {x, y}) {
      for (const Node z : graph_.neighbours(end)) marks_[z] = 0;
    }
    return {sum, static_cast<double>(paths_.size())};
  }

 private:
  enum : std::uint8_t { near_x = 1, near_y = 2, inside = 4 };

  // Looking the few up among a hub's neighbours beats reading all of those.
  template <class Visit>
  void for_marked_neighbours(Node z, std::span<const Node> marked, std::uint8_t mark, Visit&& visit) const {
    if (graph_.degree(z) > costs::marks_ratio * marked.size()) {
      for (const Node w : marked) visit(w, graph_.linked(z, w));
    } else {
      for (const Node w : graph_.neighbours(z)) visit(w, (marks_[w] & mark) != 0);
    }
  }

  void find_paths(Node x, Node y) {
    paths_.clear();
    for (const Node u : graph_.neighbours(x)) {
      for_marked_neighbours(u, graph_.neighbours(y), near_y, [&](Node v, bool linked) {
        if (linked) paths_.push_back({u, v});
      });
    }
    for (const auto [u, v] : paths_) {
      for (const Node z : {u, v}) {
        if ((std::exchange(marks_[z], marks_[z] | inside) & inside) == 0) inner_.push_back(z);
      }
    }
  }

  double term(Node z, std::span<const Node> inner, int links_to_ends) const {
    Node internal = 0;
    for_marked_neighbours(z, inner, inside, [&](Node /*w*/, bool linked) { internal += static_cast<Node>(linked); });
    return Formula::term(internal, graph_.degree(z) - internal - links_to_ends, graph_.degree(z));
  }

  Graph graph_;
  Simd simd_;
  Buffer<std::uint8_t> marks_;
  Buffer<double> weights_;
  std::vector<Node> inner_;
  std::vector<Pair> paths_;
};

}  // namespace kith::community
