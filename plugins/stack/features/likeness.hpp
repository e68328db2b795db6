// A node tends to link to more of a kind. So a pair is likely if one end is like the other's neighbours, and more so
// if those are most of the nodes that it is like. Two nodes' likeness is Jaccard's index.
#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <array>

namespace stack {

// Summaries of one node's likeness to some others. The higher the power, the fewer of them count.
struct Likeness {
  static constexpr std::array names{"likeness", "likeness²", "likeness⁴", "best likeness", "votes", "alike nodes"};
  // Each of those nodes shares out one vote among all nodes, by likeness².
  static constexpr std::size_t squares = 1;

  // `all_squares` is the other node's likeness² to all nodes.
  void add(double jaccard, double all_squares) {
    const double square = jaccard * jaccard;
    values[0] += jaccard;
    values[1] += square;
    values[2] += square * square;
    values[3] = std::max(values[3], jaccard);
    values[4] += square / std::max(all_squares, square);
    values[5] += 1;
  }

  std::array<double, names.size()> values{};
};

inline double jaccard(double common, double one_degree, double other_degree) {
  return common / (one_degree + other_degree - common);
}

// For one thread at a time. It marks each node two steps from a source with the set of first steps that lead there, 64
// at a time. A target then needs only its own neighbours' marks, which it adds up in a binary counter for each bit.
class LikenessMeter {
 public:
  static constexpr kith::Node greatest_hub = 4000;

  // The source's likeness to the target's neighbours, and the target's to the source's.
  using Both = std::array<Likeness, 2>;

  // Nodes of a higher degree than `hub` take no part. `all_squares` has each node's likeness² to all the others.
  LikenessMeter(kith::Graph graph, kith::Node hub, std::span<const float> all_squares);

  // The pairs are non-edges with one source.
  void measure(std::span<const kith::Pair> pairs, Both* results);

 private:
  struct Mark {
    std::uint64_t first_steps;
    std::uint32_t turn;            // when they were set
    std::uint16_t common, degree;  // the degree is 0 for a hub
  };

  void mark(std::span<const kith::Node> first_steps, std::uint32_t first_turn);
  void add_first_steps(std::span<const kith::Node> first_steps, kith::Node target, Likeness& likeness) const;

  kith::Graph graph_;
  std::span<const float> all_squares_;
  kith::Buffer<Mark> marks_;
  std::uint32_t turn_ = 0;
};

}  // namespace stack
