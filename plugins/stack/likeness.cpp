#include "likeness.hpp"

#include <utility>

namespace stack {

using kith::Node;

std::array<NeighbourLikeness, 2> LikenessMeter::measure(kith::Pair pair, std::span<const Likeness> to_all) {
  const auto count = [&](NeighbourLikeness& around, Node neighbour, Node other_end, Node common) {
    if (common == 0) return;
    const float alike = jaccard(graph_, neighbour, other_end, common);
    around.likeness.add(alike);
    // `to_all` leaves out paths through hubs, and so may fall short of this one term.
    around.votes += alike * alike / std::max(to_all[neighbour].values[Likeness::squares], alike * alike);
  };
  const auto [x, y] = pair;
  const std::span<const Node> around_y = graph_.neighbours(y);
  for (Node place = 0; place < around_y.size(); ++place) slots_[around_y[place]] = place + 1;
  shared_.assign(around_y.size() + 1, 0);
  std::array<NeighbourLikeness, 2> result;
  for (const Node u : graph_.neighbours(x)) {
    Node common = 0;
    const auto visit = [&](Node v) {
      if (slots_[v] == 0) return;
      ++common;
      ++shared_[slots_[v]];
    };
    if (graph_.degree(u) > kith::costs::marks_ratio * around_y.size()) {
      graph_.common_neighbours(u, y, visit);  // which searches a hub's list, and does not read it all
    } else {
      std::ranges::for_each(graph_.neighbours(u), visit);
    }
    count(result[0], u, y, common);
  }
  for (const Node v : around_y) count(result[1], v, x, shared_[std::exchange(slots_[v], 0)]);
  return result;
}

}  // namespace stack
