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

using Counts = kith::Buffer<kith::Node>;

template <class Value = kith::Node, class ValueOf>
kith::Buffer<Value> for_each_node(kith::Host host, kith::Graph graph, const ValueOf& value_of) {
  kith::Buffer<Value> values(graph.nodes());
  host.for_nodes(graph.nodes(), [&](kith::Node x) { values[x] = value_of(x); });
  return values;
}

inline Counts degrees(kith::Host host, kith::Graph graph) {
  return for_each_node(host, graph, [graph](kith::Node x) { return graph.degree(x); });
}

// The largest h such that h neighbours have degree h or more.
inline Counts h_indices(kith::Host host, kith::Graph graph) {
  const Counts k = degrees(host, graph);
  return for_each_node(host, graph, [&](kith::Node x) {
    const auto reaches = [&](kith::Node h) {
      kith::Node count = 0;
      for (const kith::Node z : graph.neighbours(x)) count += k[z] >= h ? 1 : 0;
      return count;
    };
    // If c < h neighbours reach h, the answer lies from c to h − 1; and if c ≥ h, from h to c.
    kith::Node high = k[x];
    kith::Node low = reaches(high);
    for (high -= low < high ? 1 : 0; low < high;) {
      const kith::Node middle = high - (high - low) / 2;
      const kith::Node count = reaches(middle);
      low = std::max(low, std::min(count, middle));
      high = std::min(high, std::max(count, middle - 1));
    }
    return low;
  });
}

// The largest c such that the node is in a subgraph whose every degree is c or more: peel level by level.
inline Counts corenesses(kith::Host host, kith::Graph graph) {
  Counts left = degrees(host, graph);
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
  using Measure = Counts (*)(kith::Host, kith::Graph);

  kith::Buffer<double> operator()(kith::Host host, kith::Graph graph) const {
    const Counts one = first(host, graph);
    const Counts other = second(host, graph);
    return for_each_node<double>(host, graph, [&](kith::Node x) { return raised(1.0 * one[x] * other[x], power / 2); });
  }
  bool operator==(const GeometricInfluence&) const = default;

  Measure first = degrees, second = degrees;
  double power = 1;
};

struct DegreeInfluence {
  kith::Buffer<double> operator()(kith::Host host, kith::Graph graph) const {
    return for_each_node<double>(host, graph, [graph](kith::Node x) { return graph.strength(x); });
  }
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

  kith::Buffer<double> operator()(kith::Host host, kith::Graph graph) const {
    const Counts k = degrees(host, graph);
    const Counts h = h_indices(host, graph);
    return for_each_node<double>(host, graph, [&](kith::Node x) {
      std::uint64_t degree = own ? k[x] : 0;
      std::uint64_t h_index = own ? h[x] : 0;
      for (const kith::Node z : graph.neighbours(x).first(own ? 0 : k[x])) {
        degree += k[z];
        h_index += h[z];
      }
      const auto gathered = [&](std::uint64_t sum) {
        return mean ? kith::ratio(static_cast<double>(sum), k[x]) : static_cast<double>(sum);
      };
      return raised(raised(gathered(degree), beta) * raised(gathered(h_index), 1 - beta), power);
    });
  }
  bool operator==(const HybridInfluence&) const = default;

  double beta, power;
  bool own, mean;
};
