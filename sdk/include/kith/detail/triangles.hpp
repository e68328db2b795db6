#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <vector>

namespace kith {

// The triangles at each node. Each is found once, from its corner of lowest degree, so hubs cost little
// (Chiba and Nishizeki 1985). `caller` is a Host, or anything else with stop_if_cancelled.
std::vector<std::uint64_t> count_triangles(Graph graph, const auto& caller) {
  Buffer<std::uint64_t> offsets(1, 0);
  Buffer<Node> higher;
  higher.reserve(graph.edges());
  for (Node x = 0; x < graph.nodes(); ++x) {
    for (const Node y : graph.neighbours(x)) {
      if (Pair{graph.degree(x), x} < Pair{graph.degree(y), y}) higher.push_back(y);
    }
    offsets.push_back(higher.size());
  }
  const Graph upwards(graph.nodes(), offsets.data(), higher.data());
  std::vector<std::uint64_t> triangles(graph.nodes());
  Buffer<std::uint8_t> is_above(graph.nodes(), 0);
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (x % 256 == 0) caller.stop_if_cancelled();
    for (const Node y : upwards.neighbours(x)) is_above[y] = 1;
    for (const Node y : upwards.neighbours(x)) {
      std::uint64_t closed = 0;
      for (const Node z : upwards.neighbours(y)) {
        closed += is_above[z];
        triangles[z] += is_above[z];
      }
      triangles[x] += closed;
      triangles[y] += closed;
    }
    for (const Node y : upwards.neighbours(x)) is_above[y] = 0;
  }
  return triangles;
}

}  // namespace kith
