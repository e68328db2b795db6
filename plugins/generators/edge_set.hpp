#pragma once

#include <kith/plugin.hpp>

#include <bit>

// A set of undirected edges of known greatest size, with open addressing.
class EdgeSet {
 public:
  explicit EdgeSet(std::uint64_t capacity) : slots_(std::bit_ceil(capacity + capacity / 2 + 2), vacant) {}

  bool contains(kith::Node x, kith::Node y) const { return slots_[find(key(x, y))] != vacant; }

  // False if the edge is a loop, or is there already.
  bool insert(kith::Node x, kith::Node y) {
    std::uint64_t& slot = slots_[find(key(x, y))];
    if (x == y || slot != vacant) return false;
    slot = key(x, y);
    return true;
  }

 private:
  static constexpr std::uint64_t vacant = 0;  // the loop 0-0

  static std::uint64_t key(kith::Node x, kith::Node y) {
    return x < y ? std::uint64_t{x} << 32U | y : std::uint64_t{y} << 32U | x;
  }
  std::size_t find(std::uint64_t edge) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = kith::Random(edge).next() & mask;
    while (slots_[slot] != vacant && slots_[slot] != edge) slot = (slot + 1) & mask;
    return slot;
  }

  kith::Buffer<std::uint64_t> slots_;
};

// Adds `edges`, or with `complement` all other pairs. Drawing the rarer of the two keeps rejections few.
inline void add_edges(const EdgeSet& set, std::span<const kith::Pair> edges, kith::Node nodes, bool complement,
                      kith::EdgeSink& sink) {
  if (!complement) {
    for (const auto [x, y] : edges) sink.add(x, y);
    return;
  }
  for (kith::Node x = 0; x < nodes; ++x) {
    for (kith::Node y = x + 1; y < nodes; ++y) {
      if (!set.contains(x, y)) sink.add(x, y);
    }
  }
}
