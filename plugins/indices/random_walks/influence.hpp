// The measures of a node's influence that SRW's relatives put in place of its degree.
#pragma once

#include <kith/kernels/walks.hpp>
#include <kith/plugin.hpp>

#include <numeric>
#include <vector>

inline constexpr kith::Parameter steps_parameter = kith::integer("t", 3, "the longest walk").between(2, 1000);
constexpr kith::Parameter power_parameter(double preset) {
  return kith::real("power", preset, "the exponent of the influence").between(0, 10);
}
inline constexpr const char* walk_cost = "the edges within t steps of each node";

// The first step is left out: it is 0 for every non-edge.
inline kith::Lengths up_to_t(kith::Point point) { return {2, point.whole("t")}; }

inline std::vector<double> degrees(kith::Graph graph) {
  std::vector<double> result(graph.nodes());
  for (kith::Node x = 0; x < graph.nodes(); ++x) result[x] = graph.degree(x);
  return result;
}

// The largest h such that h neighbours have degree h or more.
inline std::vector<double> h_indices(kith::Graph graph) {
  std::vector<double> result(graph.nodes());
  std::vector<kith::Node> with_degree;
  for (kith::Node x = 0; x < graph.nodes(); ++x) {
    kith::Node h = graph.degree(x);
    with_degree.assign(h + 1, 0);
    for (const kith::Node z : graph.neighbours(x)) ++with_degree[std::min(graph.degree(z), h)];
    for (kith::Node at_least = with_degree[h]; at_least < h;) at_least += with_degree[--h];
    result[x] = h;
  }
  return result;
}

// The largest c such that the node is in a subgraph whose every degree is c or more: peel level by level.
inline std::vector<double> corenesses(kith::Graph graph) {
  std::vector<double> left = degrees(graph);
  std::vector<kith::Node> alive(graph.nodes());
  std::iota(alive.begin(), alive.end(), 0);
  std::vector<kith::Node> peeled;
  for (kith::Node level = 0; !alive.empty(); ++level) {
    peeled.clear();
    std::copy_if(alive.begin(), alive.end(), std::back_inserter(peeled),
                 [&](kith::Node x) { return left[x] == level; });
    for (std::size_t next = 0; next < peeled.size(); ++next) {
      for (const kith::Node y : graph.neighbours(peeled[next])) {
        if (left[y] > level && --left[y] == level) peeled.push_back(y);
      }
    }
    std::erase_if(alive, [&](kith::Node x) { return left[x] == level; });
  }
  return left;
}

inline double raised(double base, double exponent) {
  return exponent == 0.5 ? std::sqrt(base) : std::pow(base, exponent);
}

// q = sqrt(first · second)^power.
struct GeometricInfluence {
  using Measure = std::vector<double> (*)(kith::Graph);

  std::vector<double> operator()(kith::Graph graph) const {
    std::vector<double> result = first(graph);
    const std::vector<double> other = second(graph);
    for (kith::Node x = 0; x < graph.nodes(); ++x) result[x] = raised(result[x] * other[x], power / 2);
    return result;
  }
  bool operator==(const GeometricInfluence&) const = default;

  Measure first = degrees, second = degrees;
  double power = 1;
};

struct DegreeInfluence {
  std::vector<double> operator()(kith::Graph graph) const { return degrees(graph); }
  bool operator==(const DegreeInfluence&) const = default;
};

// q = (K^beta · H^(1−beta))^power, where K and H gather the degrees and H-indices around a node.
struct HybridInfluence {
  static constexpr kith::Parameter aggregate_parameter =
      kith::choice("aggregate", "sum|mean|own", "K and H are the neighbours' sums, their means, or the node's own");

  HybridInfluence(kith::Point point, double weight)
      : beta(weight),
        power(point["power"]),
        own(point.choice("aggregate") == "own"),
        mean(point.choice("aggregate") == "mean") {}

  std::vector<double> operator()(kith::Graph graph) const {
    const std::vector<double> k = degrees(graph);
    const std::vector<double> h = h_indices(graph);
    std::vector<double> result(graph.nodes());
    for (kith::Node x = 0; x < graph.nodes(); ++x) {
      result[x] = raised(raised(gather(graph, k, x), beta) * raised(gather(graph, h, x), 1 - beta), power);
    }
    return result;
  }
  bool operator==(const HybridInfluence&) const = default;

  double gather(kith::Graph graph, const std::vector<double>& values, kith::Node x) const {
    if (own) return values[x];
    double sum = 0;
    for (const kith::Node z : graph.neighbours(x)) sum += values[z];
    return mean ? kith::ratio(sum, graph.degree(x)) : sum;
  }

  double beta, power;
  bool own, mean;
};
