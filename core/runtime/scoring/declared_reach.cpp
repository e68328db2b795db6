#include <kith/runtime/declared_reach.hpp>

#include <algorithm>

namespace kith {

DeclaredReach::DeclaredReach(const kith_reach& said, const Plugin& plugin, Node nodes, unsigned points) : said_(said) {
  if (has_classes()) {
    if (plugin.index().score_classes == nullptr) throw plugin.misbehaviour("declares classes, and cannot score them");
    if (std::any_of(said.node_class, said.node_class + nodes, [&](unsigned of) { return of >= said.class_count; }))
      throw plugin.misbehaviour("puts a node in a class past class_count");
  }
  for (unsigned point = 0; point < points; ++point) {
    if (group_of(point) >= points) throw plugin.misbehaviour("puts a point in a group past the number of points");
    groups_.resize(std::max<std::size_t>(groups_.size(), group_of(point) + 1));
    groups_[group_of(point)].push_back(point);
  }
  if (!has_order()) return;
  positions_.assign(nodes, nodes);
  for (Node position = 0; position < nodes; ++position) {
    const Node x = said.order[position];
    if (x >= nodes || positions_[x] != nodes)
      throw plugin.misbehaviour("gives an order that does not list each node once");
    positions_[x] = position;
  }
}

Reach DeclaredReach::spans(Node nodes, unsigned points) const {
  return {distance(), class_count(), std::span(said_.node_class, has_classes() ? nodes : 0),
          std::span(said_.point_group, said_.point_group == nullptr ? 0 : points),
          std::span(said_.order, has_order() ? nodes : 0)};
}

}  // namespace kith
