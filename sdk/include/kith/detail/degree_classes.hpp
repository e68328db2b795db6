#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

#include <vector>

namespace kith {

// Nodes grouped by degree, or on a weighted graph by strength. A graph of m edges has at most 2·sqrt(m) + 1 distinct
// degrees.
struct DegreeClasses {
  DegreeClasses(Host host, Graph graph) : of_node(graph.nodes()) {
    graph.weighted() ? group_by_strength(host, graph) : group_by_degree(host, graph);
  }

  unsigned count() const { return static_cast<unsigned>(degrees.size()); }

  Buffer<std::uint32_t> of_node;
  std::vector<double> degrees;  // ascending

 private:
  void group_by_strength(Host host, Graph graph) {
    for (Node x = 0; x < graph.nodes(); ++x) degrees.push_back(graph.strength(x));
    std::sort(degrees.begin(), degrees.end());
    degrees.erase(std::unique(degrees.begin(), degrees.end()), degrees.end());
    host.for_nodes(graph.nodes(), [&](Node x) {
      of_node[x] = static_cast<std::uint32_t>(std::lower_bound(degrees.begin(), degrees.end(), graph.strength(x)) -
                                              degrees.begin());
    });
  }

  void group_by_degree(Host host, Graph graph) {
    host.for_nodes(graph.nodes(), [&](Node x) { of_node[x] = graph.degree(x); });
    std::vector<std::uint32_t> of_degree;
    for (const std::uint32_t degree : of_node) {
      if (degree >= of_degree.size()) of_degree.resize(degree + 1);
      of_degree[degree] = 1;
    }
    for (std::size_t k = 0; k < of_degree.size(); ++k) {
      if (of_degree[k] == 0) continue;
      of_degree[k] = count();
      degrees.push_back(static_cast<double>(k));
    }
    host.for_nodes(graph.nodes(), [&](Node x) { of_node[x] = of_degree[of_node[x]]; });
  }
};

}  // namespace kith
