#include "twins.hpp"

#include <algorithm>
#include <numeric>

namespace kith {

Twins::Twins(const PreparedIndex& index, const EdgeList& test, const Resources& resources)
    : rows(index.graph().nodes()) {
  const Graph graph = index.graph();
  const DeclaredReach& reach = index.reach();
  const std::span<const Node> stand_ins = index.stand_ins();
  if (!index.unscored().empty()) {
    excluded = EdgeList(concatenated(test, index.unscored()), resources);
    std::ranges::set_difference(index.unscored(), test, std::back_inserter(listed), std::less<>());
    times.assign(listed.size(), 1);
  }
  if (stand_ins.empty()) return;
  if (stand_ins.size() >= rows) throw index.plugin().misbehaviour("takes every node for a twin");
  rows -= static_cast<Node>(stand_ins.size());
  Buffer<Node> stand_in_of(graph.nodes());
  std::iota(stand_in_of.begin(), stand_in_of.end(), 0);
  Buffer<Node> a_twin_of(graph.nodes());
  weights.assign(graph.nodes(), 1);
  for (Node i = 0; i < stand_ins.size(); ++i) {
    const Node twin = reach.node_at(rows + i);
    const Node x = stand_in_of[twin] = stand_ins[i];
    if (x >= graph.nodes() || reach.position_of(x) >= rows || ++weights[x] > KITH_MAX_TWINS ||
        reach.class_of(x) != reach.class_of(twin) || !std::ranges::equal(graph.neighbours(x), graph.neighbours(twin)) ||
        (x < graph.first_side()) != (twin < graph.first_side()))
      throw index.plugin().misbehaviour("gives a twin a stand-in that cannot be one");
    a_twin_of[x] = twin;
  }

  Pairs held;
  for (const auto [x, y] : test) held.push_back(ordered({stand_in_of[x], stand_in_of[y]}));
  for (Node x = 0; graph.directed() && x < graph.first_side(); ++x)
    held.push_back({stand_in_of[x], stand_in_of[index.nodes().other_role(x)]});
  std::sort(held.begin(), held.end());
  const auto list = [&](Pair of_stand_ins, Pair example, std::int64_t pairs) {
    const auto [first, last] = std::equal_range(held.begin(), held.end(), of_stand_ins);
    if (pairs == last - first) return;
    listed.push_back(example);
    times.push_back(static_cast<std::uint64_t>(pairs - (last - first)));
  };
  excluded = EdgeList(held, resources);
  for (const Pair pair : excluded) list(pair, pair, std::int64_t{weights[pair.source]} * weights[pair.target]);
  for (Node x = 0; x < graph.nodes() && !index.nodes().bipartite(); ++x) {
    if (weights[x] > 1) list({x, x}, {x, a_twin_of[x]}, std::int64_t{weights[x]} * (weights[x] - 1) / 2);
  }
}

}  // namespace kith
