#pragma once

#include <kith/runtime/plugin.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

// What a prepared index says about its own scores, from which the host sees what it need not ask for. See kith_reach.
class DeclaredReach {
 public:
  // Throws if what the plugin says breaks the ABI's rules.
  DeclaredReach(const kith_reach& said, const Plugin& plugin, Node nodes, unsigned points);

  // Pairs that are further apart are far, and score by their classes or else 0. With a distance of 0, none is far.
  unsigned distance() const { return said_.distance; }
  // Whether any non-edge needs a score of its own.
  bool has_near_pairs() const { return said_.distance != 1; }

  bool has_classes() const { return said_.node_class != nullptr; }
  unsigned class_count() const { return has_classes() ? said_.class_count : 1; }
  unsigned class_of(Node x) const { return has_classes() ? said_.node_class[x] : 0; }

  // The points of one group score the same pairs.
  unsigned group_of(unsigned point) const { return said_.point_group == nullptr ? 0 : said_.point_group[point]; }
  // For each group, its points.
  const std::vector<std::vector<unsigned>>& groups() const { return groups_; }

  // The order in which the index would have its rows asked for.
  bool has_order() const { return said_.order != nullptr; }
  Node node_at(Node position) const { return has_order() ? said_.order[position] : position; }
  Node position_of(Node x) const { return has_order() ? positions_[x] : x; }

  // For one who passes it on.
  Reach spans(Node nodes, unsigned points) const;

 private:
  kith_reach said_;
  std::vector<std::vector<unsigned>> groups_;
  Buffer<Node> positions_;
};

}  // namespace kith
