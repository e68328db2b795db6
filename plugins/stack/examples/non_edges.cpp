#include "non_edges.hpp"

#include <kith/detail/ages.hpp>

namespace stack {

using kith::Graph;
using kith::Node;
using kith::Pair;

NonEdges::NonEdges(kith::Host host, const Forms& forms, const Scope& scope, const Features& features)
    : forms_(forms),
      graph_(forms[Form::given]),
      uniform_draws_(forms.two_kinds()         ? 0.5
                     : graph_.edges() < 30'000 ? 3
                                               : 1.25),
      reverse_column_(features.column("reciprocal")) {
  const auto add_walk = [&](Form form, unsigned steps, double draws) {
    walks_.push_back({form, steps, draws, features.column(feature_name(form, "lrw t=" + std::to_string(steps)))});
  };
  const double each = forms.directed() || scope.nearest_by_attributes ? 0.75 : 1.25;
  if (!forms.two_kinds()) add_walk(Form::plain, 2, each);
  add_walk(Form::plain, 3, forms.two_kinds() ? 2.5 : each);
  if (forms.directed()) add_walk(Form::sides, 3, 0.75);
  if (forms.directed()) reverse_draws_ = 0.25;
  if (scope.nearest_by_attributes && !forms.two_kinds()) add_walk(Form::joined, 2, 1.25);
  if (scope.nearest_by_attributes) add_walk(Form::joined, 3, 1.25);
  const kith::Edges edges = kith::edges_of(graph_);
  add_ends(edges, 0.25);
  if (!scope.forecasts) return;
  const kith::Buffer<double> ages = kith::detail::ages(host, graph_.edge_times());
  kith::Pairs newest;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    if (ages[edge] < 0.05) newest.push_back(edges[edge]);
  }
  add_ends(std::move(newest), 1.5);
}

void NonEdges::add_ends(kith::Pairs edges, double draws) {
  std::vector<float> share(graph_.nodes());
  for (const auto [x, y] : edges) ++share[x], ++share[y];
  for (float& of_node : share) of_node /= static_cast<float>(edges.size());
  ends_.push_back({std::move(edges), std::move(share), draws});
}

// A node with itself, if it ends where no pair does.
Pair NonEdges::walk(const Walk& kind, kith::Random& random) const {
  const Graph graph = forms_[kind.form];
  const Node start = graph.abi().neighbours[random.below(2 * graph.edges())];  // Graph keeps all its lists in one array
  Node at = start;
  for (unsigned step = 0; step < kind.steps; ++step) at = graph.neighbours(at)[random.below(graph.degree(at))];
  if (kind.form == Form::sides) return {start, at};
  if (std::max(start, at) >= forms_[Form::plain].nodes() || graph.linked(start, at)) return {0, 0};
  return {start, forms_.directed() ? forms_.other_role(at) : at};
}

kith::Pairs NonEdges::draw(Graph whole, std::size_t held_out, kith::Random& random) const {
  const Node side = graph_.first_side();
  kith::Pairs pairs;
  const auto draw_some = [&](double draws, auto&& next) {
    // Rounded at random, which keeps the rate exact.
    for (auto count = static_cast<std::size_t>(draws * static_cast<double>(held_out) + random.uniform());
         count-- > 0;) {
      const Pair pair = kith::ordered(next());
      if (may_link(whole, pair)) pairs.push_back(pair);
    }
  };
  draw_some(uniform_draws_, [&] {
    return Pair{random.below(side == 0 ? graph_.nodes() : side), side + random.below(graph_.nodes() - side)};
  });
  for (const Walk& kind : walks_) draw_some(kind.draws, [&] { return walk(kind, random); });
  const auto any = [&](const Ends& of) { return of.edges[random.below(of.edges.size())]; };
  for (const Ends& of : ends_) {
    const auto any_end = [&] { return random.below(2) == 0 ? any(of).source : any(of).target; };
    draw_some(of.draws, [&] { return side == 0 ? Pair{any_end(), any_end()} : Pair{any(of).source, any(of).target}; });
  }
  draw_some(reverse_draws_, [&] {
    const auto [x, y] = any(ends_[0]);
    return Pair{forms_.other_role(x), forms_.other_role(y)};
  });
  return pairs;
}

void NonEdges::rates(std::span<const Pair> pairs, const Table& table, float* rates) const {
  const double nodes = graph_.nodes();
  const double side = graph_.first_side();
  std::fill_n(rates, pairs.size(),
              static_cast<float>(uniform_draws_ * (side == 0 ? 2 / (nodes * nodes) : 1 / (side * (nodes - side)))));
  const auto add_column = [&](std::size_t column, double factor) {
    const float* const values = table.column(column);
    for (std::size_t row = 0; row < pairs.size(); ++row) rates[row] += static_cast<float>(factor) * values[row];
  };
  // Half of the walks between two nodes are from the sender.
  for (const Walk& kind : walks_) add_column(kind.column, kind.draws * (forms_.loses_direction(kind.form) ? 0.5 : 1));
  if (reverse_draws_ > 0) add_column(reverse_column_, reverse_draws_ / static_cast<double>(graph_.edges()));
  for (const Ends& of : ends_) {
    const auto factor = static_cast<float>(of.draws * (side == 0 ? 0.5 : 1));
    for (std::size_t row = 0; row < pairs.size(); ++row)
      rates[row] += factor * (of.share[pairs[row].source] * of.share[pairs[row].target]);
  }
}

}  // namespace stack
