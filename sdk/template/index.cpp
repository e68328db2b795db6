#include <kith/plugin.hpp>

// The sum of through(z) over the common neighbours z of two nodes. Kith's page on plugins has the other kinds of index.
struct Index {
  static constexpr kith::About about{.name = "@NAME@", .summary = "common neighbours, hubs counting less"};
  static constexpr std::array parameters{kith::real("power", 1, "how much less a hub counts").between(0, 4)};

  explicit Index(kith::Point point) : power(point["power"]) {}
  double through(kith::Graph graph, kith::Node z) const { return std::pow(graph.degree(z), -power); }

  double power;
};

KITH_EXPORT(kith::CommonNeighbourSum<Index>)
