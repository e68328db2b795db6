#include "node_features.hpp"

#include <kith/detail/sparse/product.hpp>
#include <kith/detail/triangles.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stack {
namespace {

using kith::Graph;
using kith::Node;
using Values = std::vector<float>;

template <class Value>
Values for_each_node(Graph graph, Value&& value) {
  Values values(graph.nodes());
  for (Node x = 0; x < graph.nodes(); ++x) values[x] = static_cast<float>(value(x));
  return values;
}

// Combines term(z) over each node's neighbours; 0 for a node with none.
template <class Combine, class Term>
Values over_neighbours(Graph graph, Combine combine, Term term) {
  return for_each_node(graph, [&](Node x) {
    const std::span<const Node> around = graph.neighbours(x);
    if (around.empty()) return 0.0;
    return std::accumulate(around.begin() + 1, around.end(), term(around[0]),
                           [&](double so_far, Node z) { return combine(so_far, term(z)); });
  });
}

// −1 where a node has no two neighbours to be linked.
Values clustering(kith::Host host, Graph graph) {
  const std::vector<std::uint64_t> triangles = kith::count_triangles(graph, host);
  return for_each_node(graph, [&](Node x) {
    const double k = graph.degree(x);
    return k < 2 ? -1 : 2 * static_cast<double>(triangles[x]) / (k * (k - 1));
  });
}

// With a mean of about 1.
Values pagerank(kith::Host host, Graph graph) {
  constexpr double damping = 0.85;
  Values rank(graph.nodes(), 1);
  for (int round = 0; round < 20; ++round) {
    host.stop_if_cancelled();
    const Values given =
        for_each_node(graph, [&](Node z) { return damping * rank[z] / std::max(graph.degree(z), 1U); });
    rank = over_neighbours(graph, std::plus(), [&](Node z) -> double { return given[z]; });
    for (float& value : rank) value += static_cast<float>(1 - damping);
  }
  return rank;
}

Values component_sizes(Graph graph) {
  Values sizes(graph.nodes(), 0);
  std::vector<Node> members;
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (sizes[x] != 0) continue;
    members.assign(1, x);
    sizes[x] = 1;
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (const Node y : graph.neighbours(members[next])) {
        if (std::exchange(sizes[y], 1) == 0) members.push_back(y);
      }
    }
    for (const Node y : members) sizes[y] = static_cast<float>(members.size());
  }
  return sizes;
}

// A pair competes with its ends' other candidates, so these say how good those are, and how good the ends' edges are.
void add_rivals(kith::Host host, Graph graph, NodeFeatures& features) {
  constexpr Node hub = 1000;  // paths through a larger one cost much and weigh little
  Values total(graph.nodes(), 0);
  Values best = total;
  Values best_jaccard = total;
  Values of_edges = total;
  Values bare_edges = for_each_node(graph, [graph](Node x) { return graph.degree(x); });
  kith::SparseProduct product(graph, host.vector_bits());
  kith::RowList weighted(host.vector_bits());
  kith::RowList counted(host.vector_bits());
  std::vector<double> shares(graph.nodes());
  for (Node z = 0; z < graph.nodes(); ++z) shares[z] = 1.0 / std::max(graph.degree(z), 1U);
  std::vector<Node> inner;
  std::vector<Node> neighbour_of(graph.nodes(), graph.nodes());
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (x % 1024 == 0) host.stop_if_cancelled();
    inner.clear();
    for (const Node z : graph.neighbours(x)) {
      neighbour_of[z] = x;
      if (graph.degree(z) <= hub) inner.push_back(z);
    }
    // The same paths, so both rows list the same targets.
    const kith::Terms paths{inner};
    product.start({&paths, 1}, {.through = shares.data()});
    product.finish(weighted);
    product.start({&paths, 1}, {});
    product.finish(counted);
    const auto [targets, ra] = weighted[0];
    const std::span<const double> cn = counted[0].values;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Node y = targets[i];
      if (y == x) continue;
      const float alike = jaccard(graph, x, y, static_cast<Node>(cn[i]));
      features.to_all[x].add(alike);
      if (neighbour_of[y] == x) {
        of_edges[x] += static_cast<float>(ra[i] / graph.degree(x));
        --bare_edges[x];
      } else {
        total[x] += static_cast<float>(ra[i]);
        best[x] = std::max(best[x], static_cast<float>(ra[i]));
        best_jaccard[x] = std::max(best_jaccard[x], alike);
      }
    }
  }
  features.named.push_back({"total ra", std::move(total)});
  features.named.push_back({"best ra", std::move(best)});
  features.named.push_back({"best jaccard", std::move(best_jaccard)});
  features.named.push_back({"mean ra of edges", std::move(of_edges)});
  features.named.push_back({"edges in no triangle", std::move(bare_edges)});
}

}  // namespace

NodeFeatures::NodeFeatures(kith::Host host, Graph graph) : to_all(graph.nodes()) {
  const auto degree = [graph](Node x) -> double { return graph.degree(x); };
  const auto smaller = [](double a, double b) { return std::min(a, b); };
  const auto larger = [](double a, double b) { return std::max(a, b); };
  const Values log_degree = for_each_node(graph, [&](Node x) { return std::log(std::max(degree(x), 1.0)); });
  const Values log_sum = over_neighbours(graph, std::plus(), [&](Node z) -> double { return log_degree[z]; });
  named = {{"degree", for_each_node(graph, degree)},
           {"least neighbour degree", over_neighbours(graph, smaller, degree)},
           {"greatest neighbour degree", over_neighbours(graph, larger, degree)},
           {"total neighbour degree", over_neighbours(graph, std::plus(), degree)},
           {"typical neighbour degree",
            for_each_node(graph, [&](Node x) { return std::exp(log_sum[x] / std::max(degree(x), 1.0)); })},
           {"share of neighbours' edges", over_neighbours(graph, std::plus(), [&](Node z) { return 1 / degree(z); })},
           {"clustering", clustering(host, graph)},
           {"pagerank", pagerank(host, graph)},
           {"component size", component_sizes(graph)}};
  add_rivals(host, graph, *this);
}

}  // namespace stack
