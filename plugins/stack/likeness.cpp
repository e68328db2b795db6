#include "likeness.hpp"

#include <algorithm>
#include <utility>

namespace stack {

using kith::Node;

std::array<Likeness, 2> LikenessMeter::operator()(kith::Pair pair) {
  const auto count = [this](Likeness& likeness, Node end, Node neighbour, Node other_end, Node common) {
    if (common == 0) return;
    const float jaccard =
        static_cast<float>(common) / static_cast<float>(graph_.degree(neighbour) + graph_.degree(other_end) - common);
    likeness.best = std::max(likeness.best, jaccard);
    likeness.mean += jaccard / static_cast<float>(graph_.degree(end));
    likeness.squares += jaccard * jaccard;
  };
  const auto [x, y] = pair;
  const std::span<const Node> around_y = graph_.neighbours(y);
  for (Node place = 0; place < around_y.size(); ++place) slots_[around_y[place]] = place + 1;
  shared_.assign(around_y.size() + 1, 0);
  std::array<Likeness, 2> result;
  for (const Node u : graph_.neighbours(x)) {
    Node common = 0;
    const auto visit = [&](Node v) {
      if (slots_[v] == 0) return;
      ++common;
      ++shared_[slots_[v]];
    };
    if (graph_.degree(u) > 16 * around_y.size()) {
      graph_.common_neighbours(u, y, visit);  // which searches a hub's list, and does not read it all
    } else {
      std::ranges::for_each(graph_.neighbours(u), visit);
    }
    count(result[0], x, u, y, common);
  }
  for (const Node v : around_y) count(result[1], y, v, x, shared_[std::exchange(slots_[v], 0)]);
  return result;
}

}  // namespace stack
