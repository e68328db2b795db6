#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <vector>

namespace kith {

// Nodes grouped by degree. A graph of m edges has at most 2·sqrt(m) + 1 distinct degrees.
struct DegreeClasses {
  explicit DegreeClasses(Graph graph) : of_node(graph.nodes()) {
    std::vector<std::uint32_t> of_degree;
    for (Node x = 0; x < graph.nodes(); ++x) {
      if (graph.degree(x) >= of_degree.size()) of_degree.resize(graph.degree(x) + 1);
      of_degree[graph.degree(x)] = 1;
    }
    for (std::size_t k = 0; k < of_degree.size(); ++k) {
      if (of_degree[k] == 0) continue;
      of_degree[k] = count();
      degrees.push_back(static_cast<double>(k));
    }
    for (Node x = 0; x < graph.nodes(); ++x) of_node[x] = of_degree[graph.degree(x)];
  }

  unsigned count() const { return static_cast<unsigned>(degrees.size()); }

  Buffer<std::uint32_t> of_node;
  std::vector<double> degrees;  // ascending
};

}  // namespace kith
