#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <bit>
#include <functional>

namespace kith::walk {

using Alike = std::function<bool(Node, Node)>;

// For each node, the node that stands for it: an earlier one that has the same neighbours and is `alike`, or else
// itself. Real networks have many such twins, mostly leaves of one hub.
inline Buffer<Node> find_stand_ins(Graph graph, const Alike& alike) {
  struct Slot {
    Node node = 0, members = 0;
  };
  Buffer<Node> stand_ins(graph.nodes());
  std::vector<Slot> slots(std::bit_ceil(2 * std::size_t{graph.nodes()}));
  for (Node x = 0; x < graph.nodes(); ++x) {
    stand_ins[x] = x;
    const std::span<const Node> around = graph.neighbours(x);
    if (around.empty()) continue;
    std::uint64_t hash = 0;
    for (const Node y : around) hash = (hash + y + 1) * 0x9E3779B97F4A7C15U;
    // A slot goes to the latest node that finds no twin there, so a few twins are missed, and none costs a search.
    Slot& slot = slots[hash >> 32U & (slots.size() - 1)];
    if (slot.members > 0 && slot.members < KITH_MAX_TWINS && std::ranges::equal(around, graph.neighbours(slot.node)) &&
        alike(x, slot.node)) {
      stand_ins[x] = slot.node;
      ++slot.members;
    } else {
      slot = {x, 1};
    }
  }
  return stand_ins;
}

}  // namespace kith::walk
