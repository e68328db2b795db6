// The ring lattice that both small-world models start from.
#pragma once

#include <kith/plugin.hpp>

#include <algorithm>

class Ring {
 public:
  static constexpr kith::Parameter neighbours_parameter =
      kith::integer("neighbours", 8, "each node's neighbours on the ring, half on either side").at_least(2);

  static void check(kith::Point point) {
    if (point["neighbours"] >= point["nodes"]) throw kith::invalid("neighbours must be below nodes");
    if (point.whole("neighbours") % 2 == 1) throw kith::invalid("neighbours must be even: half lie on either side");
  }

  explicit Ring(kith::Point point) : nodes(point.whole("nodes")), reach(point.whole("neighbours") / 2) {}

  std::uint64_t edges() const { return std::uint64_t{nodes} * reach; }
  kith::Node after(kith::Node x, kith::Node steps) const { return (x + steps) % nodes; }
  kith::Node steps(kith::Node from, kith::Node to) const { return (to + nodes - from) % nodes; }
  bool links(kith::Node x, kith::Node y) const { return std::min(steps(x, y), steps(y, x)) <= reach; }

  kith::Node nodes, reach;
};
