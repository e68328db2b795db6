#include "forms.hpp"

namespace stack {
namespace {

// Any scale then gives the same features, and a wild or negative weight is only a strong or a weak tie.
kith::Buffer<double> bounded_weights(std::span<const double> given) {
  constexpr double furthest = 100;
  kith::Buffer<double> weights(given.size());
  if (given.empty()) return weights;
  std::ranges::transform(given, weights.begin(), [](double weight) { return std::abs(weight); });
  const auto middle = weights.begin() + std::ssize(weights) / 2;
  std::nth_element(weights.begin(), middle, weights.end());
  const double median = *middle > 0 ? *middle : 1;
  std::ranges::transform(given, weights.begin(),
                         [=](double weight) { return std::clamp(weight / median, 1 / furthest, furthest); });
  return weights;
}

kith::OwnedGraph graph_from(kith::Node nodes, kith::Pairs pairs) {
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return {nodes, pairs};
}

}  // namespace

Forms::Forms(kith::Graph given, const Scope& scope, const Attributes& attributes)
    : given_(given), attributes_(attributes), weights_(bounded_weights(given.edge_weights())) {
  if (directed()) {
    kith::Pairs edges = kith::edges_of(given);
    for (kith::Pair& edge : edges) edge = kith::ordered({edge.source, without_role(edge.target)});
    undirected_ = graph_from(given.first_side(), std::move(edges));
  }
  if (!scope.nearest_by_attributes) return;
  const kith::Node nodes = (*this)[Form::plain].nodes();
  kith::Pairs edges = kith::edges_of((*this)[Form::plain]);
  for (const auto [x, like_it] : attributes.nearest) edges.insert(edges.end(), {{x, nodes + x}, {like_it, nodes + x}});
  joined_ = graph_from(2 * nodes, std::move(edges));
}

kith::Graph Forms::operator[](Form form) const {
  const kith::Graph bare = given_.with_edge_data({}, {}).with_attributes(nullptr).with_past(nullptr);
  if (form == Form::given) return bare.with_edge_data(weights_, given_.edge_times());
  if (form == Form::sides) return bare.with_first_side(given_.first_side());
  if (form == Form::joined) return joined_.view();
  const kith_attributes& rows = form == Form::reduced ? attributes_.reduced_view : attributes_.balanced_view;
  return (directed() ? undirected_.view() : bare).with_attributes(rows.size == 0 ? nullptr : &rows);
}

}  // namespace stack
