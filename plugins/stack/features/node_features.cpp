#include "node_features.hpp"

#include <kith/detail/ages.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calls.hpp"
#include "rivals.hpp"

namespace stack {
namespace {

using kith::Graph;
using kith::Node;
using Values = std::vector<float>;
using Named = std::vector<std::pair<std::string, Values>>;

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

// If edges are missing at random, a node of degree k lacks a number of them in proportion to (k + 1)·N(k + 1) / N(k),
// where N counts the nodes of a degree (Good and Turing's estimate). In a lattice that marks the nodes which fall
// short.
Values lacking_edges(Graph graph) {
  constexpr double prior = 5;  // nodes of each degree
  std::array<std::vector<double>, 2> counts;
  const auto counts_for = [&](Node x) -> std::vector<double>& { return counts.at(x < graph.first_side() ? 0 : 1); };
  for (Node x = 0; x < graph.nodes(); ++x) {
    counts_for(x).resize(std::max<std::size_t>(counts_for(x).size(), graph.degree(x) + 2), prior);
    ++counts_for(x)[graph.degree(x)];
  }
  return for_each_node(graph, [&](Node x) {
    const Node k = graph.degree(x);
    return (k + 1) * counts_for(x)[k + 1] / counts_for(x)[k];
  });
}

// Combines term(place among the edges) over each node's edges.
template <class Combine, class Term>
Values over_edges(Graph graph, float start, Combine combine, Term term) {
  Values values(graph.nodes(), start);
  std::size_t edge = 0;
  for (const auto [x, y] : kith::edges_of(graph)) {
    const auto value = static_cast<float>(term(edge++));
    for (const Node end : {x, y}) values[end] = combine(values[end], value);
  }
  return values;
}

constexpr auto smaller = [](auto a, auto b) { return std::min(a, b); };
constexpr auto larger = [](auto a, auto b) { return std::max(a, b); };

void add_structure(Graph graph, Rivals& rivals, Named& named) {
  const auto degree = [graph](Node x) -> double { return graph.degree(x); };
  const Values log_degree = for_each_node(graph, [&](Node x) { return std::log(std::max(degree(x), 1.0)); });
  const Values log_sum = over_neighbours(graph, std::plus(), [&](Node z) -> double { return log_degree[z]; });
  named = {{"degree", for_each_node(graph, degree)},
           {"least neighbour degree", over_neighbours(graph, smaller, degree)},
           {"greatest neighbour degree", over_neighbours(graph, larger, degree)},
           {"typical neighbour degree",
            for_each_node(graph, [&](Node x) { return std::exp(log_sum[x] / std::max(degree(x), 1.0)); })},
           {"share of neighbours' edges", over_neighbours(graph, std::plus(), [&](Node z) { return 1 / degree(z); })},
           {"lacking edges", lacking_edges(graph)},
           {"component size", component_sizes(graph)},
           {"best ra", std::move(rivals.best_ra)},
           {"best jaccard", std::move(rivals.best_jaccard)},
           {"likeness to all", std::move(rivals.likeness)},
           {"likeness² to all", rivals.squares},
           {"likeness⁴ to all", std::move(rivals.fourth_powers)}};
  if (graph.first_side() != 0) return;
  named.insert(named.end(), {{"total ra", std::move(rivals.total_ra)},
                             {"clustering", std::move(rivals.clustering)},
                             {"mean ra of edges", std::move(rivals.ra_of_edges)},
                             {"edges in no triangle", std::move(rivals.bare_edges)}});
}

// A sender's arcs go out, and a receiver's come in.
void add_direction(const Forms& forms, Named& named) {
  const Graph graph = forms[Form::sides];
  const auto answered = [&](Node x) {
    const auto is_answered = [&](Node y) { return graph.linked(forms.other_role(x), forms.other_role(y)); };
    return std::ranges::count_if(graph.neighbours(x), is_answered);
  };
  named.insert(named.end(),
               {{"arcs this way", for_each_node(graph, [&](Node x) { return graph.degree(x); })},
                {"arcs the other way", for_each_node(graph, [&](Node x) { return graph.degree(forms.other_role(x)); })},
                {"answered arcs", for_each_node(graph, answered)},
                {"lacking arcs", lacking_edges(graph)}});
}

void add_times(kith::Host host, const Forms& forms, Named& named) {
  const Graph graph = forms[Form::given];
  const kith::Buffer<double> ages = kith::detail::ages(host, graph.edge_times());
  const auto age = [&](std::size_t edge) { return ages[edge]; };
  for (const double half_life : {0.005, 0.03, 0.15}) {
    const Values activity =
        over_edges(graph, 0, std::plus(), [&](std::size_t edge) { return std::exp2(-age(edge) / half_life); });
    named.emplace_back("activity at half_life=" + rounded(half_life), activity);
    if (!forms.directed()) continue;
    named.emplace_back("activity the other way at half_life=" + rounded(half_life),
                       for_each_node(graph, [&](Node x) { return activity[forms.other_role(x)]; }));
  }
  named.emplace_back("age of newest edge", over_edges(graph, 1, smaller, age));
  named.emplace_back("age of oldest edge", over_edges(graph, 0, larger, age));
}

}  // namespace

NodeFeatures::NodeFeatures(Threads threads, const Forms& forms, const Scope& scope) {
  const Graph given = forms[Form::given];
  Named named;
  Rivals rivals(threads, forms[Form::plain], scope.hub);
  add_structure(forms[Form::plain], rivals, named);
  plain_squares_ = std::move(rivals.squares);
  if (forms.directed()) {
    add_direction(forms, named);
    sides_squares_ = Rivals(threads, forms[Form::sides], scope.hub).squares;
  }
  if (scope.weights) {
    const auto weight = [&](std::size_t edge) { return given.edge_weights()[edge]; };
    named.emplace_back("strength", over_edges(given, 0, std::plus(), weight));
    named.emplace_back("greatest weight", over_edges(given, 0, larger, weight));
  }
  if (scope.times) add_times(threads.host, forms, named);
  if (scope.nearest_by_attributes) {
    named.emplace_back("best alike", forms.attributes().best);
    named.emplace_back("tenth best alike", forms.attributes().last_of_rivals);
  }
  values_.resize(given.nodes() * named.size());
  for (Node x = 0; x < given.nodes(); ++x) {
    for (std::size_t i = 0; i < named.size(); ++i) {
      const Values& column = named[i].second;
      values_[x * named.size() + i] = column[x < column.size() ? x : forms.without_role(x)];
    }
  }
  for (auto& [name, column] : named) names_.push_back(std::move(name));
}

}  // namespace stack
