// The parameters `weight` and `half_life`, which are one transform of the edges. It is made once for a sweep, and the
// index and its kernel then see a Graph that is weighted().
#pragma once

#include <kith/detail/ages.hpp>
#include <kith/sdk/graph.hpp>
#include <kith/sdk/parameters.hpp>

#include <cmath>

namespace kith {

inline constexpr std::array weight_parameters{
    real("weight", unset, "edges count by their weight to this power, and strength takes the place of degree")
        .between(-10, 10)
        .own_sweep(KITH_WEIGHTS),
    real("half_life", unset, "an edge counts half once this share of the edges is newer")
        .above(0)
        .own_sweep(KITH_TIMES)};

class EdgeWeights {
 public:
  EdgeWeights() = default;
  EdgeWeights(Host host, Graph graph, Point point, Weights accepted) {
    if (!point.has("weight") && !point.has("half_life")) return;
    const double power = point.has("weight") ? point["weight"] : 0;
    const bool has_edges = graph.edges() > 0;
    if (has_edges && power != 0 && graph.edge_weights().empty())
      throw graph.lacks("weights", "name their column with the option `weight`, or leave the parameter unset");
    if (has_edges && point.has("half_life") && graph.edge_times().empty())
      throw graph.lacks("times", "name their column with the option `time`, or leave `half_life` unset");
    host.require_memory(40 * static_cast<double>(graph.edges()) + 16.0 * graph.nodes(), "the edges' weights");

    const bool fades = point.has("half_life");
    Buffer<double> of_edges = fades ? detail::ages(host, graph.edge_times()) : Buffer<double>(graph.edges());
    const double rate = 1 / point["half_life"];
    host.for_pieces(of_edges.size(), [&](std::uint64_t begin, std::uint64_t end) {
      constexpr double most_halvings = 900;  // so that no weight becomes 0
      for (std::uint64_t edge = begin; edge < end; ++edge) {
        const double age = fades ? of_edges[edge] : 0;
        of_edges[edge] = (power == 0 ? 1 : raised(graph.edge_weights()[edge], power, accepted)) *
                         (age == 0 ? 1 : std::exp2(-std::min(age * rate, most_halvings)));
      }
    });
    lay_out(host, graph, of_edges);
  }

  Graph applied_to(Graph graph) const {
    return strengths_.empty() ? graph : graph.with_weights(beside_.data(), strengths_.data());
  }

 private:
  static double raised(double weight, double power, Weights accepted) {
    if (weight < 0 && (accepted != Weights::any || power != std::floor(power))) {
      throw undefined(std::string("the network has negative weights, which the index ") +
                      (accepted == Weights::any ? "takes only to a whole power" : "cannot take") +
                      "; leave `weight` unset, or keep the positive rows with `where`");
    }
    const double result = power == 1 ? weight : power == 0.5 ? std::sqrt(weight) : std::pow(weight, power);
    if (std::abs(result) <= 1e100) return result;
    throw undefined(weight == 0 ? "an edge's weights add up to 0, which has no negative power; give a `weight` above 0"
                                : "a weight to this power is over 1e100; rescale the weights, or give a lower power");
  }

  // Edges come by their lower ends, so they fill the front of each list in order.
  void lay_out(Host host, Graph graph, std::span<const double> of_edges) {
    beside_.resize(2 * graph.edges());
    Buffer<std::uint64_t> next(graph.nodes());
    for (Node x = 0; x < graph.nodes(); ++x) next[x] = graph.offset(x);
    const double* weight = of_edges.data();
    for (Node x = 0; x < graph.nodes(); ++x) {
      std::uint64_t own = next[x];
      for (const Node y : graph.neighbours(x).subspan(own - graph.offset(x)))
        beside_[own++] = beside_[next[y]++] = *weight++;
    }
    strengths_.resize(graph.nodes());
    host.for_nodes(graph.nodes(), [&](Node x) {
      strengths_[x] = std::accumulate(beside_.data() + graph.offset(x), beside_.data() + graph.offset(x + 1), 0.0);
    });
  }

  Buffer<double> beside_, strengths_;
};

}  // namespace kith
