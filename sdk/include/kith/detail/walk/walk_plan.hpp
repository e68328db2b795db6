#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/host.hpp>
#include <kith/sdk/tiles.hpp>

#include <cmath>

namespace kith::walk {

struct WalkPlan {
  bool dense;           // whether walks may go dense: if that saves a good part of the work, and tiles are not huge
  double most_reached;  // nodes, by one walk
};

inline WalkPlan plan_walks(Host host, Graph graph, unsigned longest) {
  constexpr unsigned most_counted = 8;
  const auto nodes = static_cast<double>(graph.nodes());
  const auto ends = static_cast<float>(2 * graph.edges());
  const double dense_step = (ends + costs::dense_node(1) * nodes) / lanes;
  const bool tiles_fit = graph.nodes() <= 1'000'000;
  Node most_neighbours = 0;
  for (Node x = 0; x < graph.nodes(); ++x) most_neighbours = std::max(most_neighbours, graph.degree(x));
  const double most_paths = std::pow(most_neighbours, longest);
  if (costs::sparse_edge(1) * most_paths < dense_step) return {false, most_paths};
  if (longest > most_counted) return {tiles_fit, nodes};

  Buffer<float> paths(graph.nodes());
  Buffer<float> longer(graph.nodes());
  host.for_nodes(graph.nodes(), [&](Node x) { paths[x] = static_cast<float>(graph.degree(x)); });
  double sparse_only = 0;
  double either = 0;
  float most = 0;
  for (unsigned length = 2; length <= longest; ++length) {
    host.for_nodes(graph.nodes(), [&](Node x) {
      float sum = 0;
      for (const Node z : graph.neighbours(x)) sum += paths[z];
      longer[x] = std::min(sum, ends);
    });
    paths.swap(longer);
    for (const float crossed : paths) {
      sparse_only += double{crossed} * costs::sparse_edge(1);
      either += std::min(double{crossed} * costs::sparse_edge(1), dense_step);
      most = std::max(most, crossed);
    }
  }
  return {tiles_fit && either < 0.8 * sparse_only, std::min<double>(most, nodes)};
}

}  // namespace kith::walk
