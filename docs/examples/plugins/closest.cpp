#include <kith/plugin.hpp>

struct ClosestFriend {
  static constexpr kith::About about{.name = "closest", .summary = "the common neighbour of lowest degree"};
  static constexpr std::array parameters{kith::real("power", 1, "how much less a hub counts").between(0, 4)};
  static constexpr unsigned distance = 2;  // pairs further apart score 0, so Kith skips them

  explicit ClosestFriend(kith::Point point) : power(point["power"]) {}

  double score(kith::Graph graph, kith::Node x, kith::Node y) const {
    double best = 0;
    graph.common_neighbours(x, y, [&](kith::Node z) { best = std::max(best, std::pow(graph.degree(z), -power)); });
    return best;
  }

  double power;
};

KITH_EXPORT(kith::PairFormula<ClosestFriend>)
