// The local naive Bayes model: a common neighbour counts by how often its other pairs of neighbours are linked.
#pragma once

#include <kith/detail/triangles.hpp>
#include <kith/plugin.hpp>

inline constexpr const char* naive_bayes_paper = "Liu, Zhang, Lü and Zhou 2011";

class NaiveBayes {
 public:
  NaiveBayes(kith::Host host, kith::Graph graph) : triangles_(kith::count_triangles(graph, host)) {
    const double nodes = graph.nodes();
    const auto edges = static_cast<double>(graph.edges());
    prior_ = std::fmax(nodes * (nodes - 1) / 2 - edges, 1) / std::fmax(edges, 1);
  }

  // The log odds that two of z's neighbours are linked, over the network's own odds.
  double log_odds(kith::Graph graph, kith::Node z) const {
    const double k = graph.degree(z);
    const auto closed = static_cast<double>(triangles_[z]);
    return std::log(prior_ * (closed + 1) / (k * (k - 1) / 2 - closed + 1));
  }

 private:
  std::vector<std::uint64_t> triangles_;
  double prior_;
};
