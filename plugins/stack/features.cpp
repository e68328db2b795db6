#include "features.hpp"

#include <kith/plugin.hpp>

#include "non_edges.hpp"

namespace stack {
namespace {

using kith::Pair;

// One sweep of one index.
struct Call {
  std::vector<std::string> specs;
  double memory_weight = 1;  // against the other calls
};

std::vector<Call> calls_within(Scope scope) {
  std::vector<Call> calls{{{"cn"}}, {{"ra"}}, {{"ch"}}, {{"ch3"}}, {{"l3"}, 4}, {{"lrw t=2", "lrw t=3"}, 6}};
  if (scope >= Scope::five_steps) calls.back().specs.insert(calls.back().specs.end(), {"lrw t=4", "lrw t=5"});
  if (scope >= Scope::whole_graph) {
    calls.push_back({{"rwr c=0.5", "rwr c=0.85", "rwr c=0.98"}, 9});
    calls.push_back({{"lo alpha=0.02", "lo alpha=0.2"}, 12});
    for (const char* const spec : {"katz damping=0.05", "mfi", "act", "cosplus"}) calls.push_back({{spec}, 3});
  }
  return calls;
}

// The name of a node's feature at one end of a pair. End 0 has the lower degree, or is on a bipartite network's first
// side.
std::string of_end(const std::string& name, int end) { return name + (end == 0 ? " (x)" : " (y)"); }

// Adds features that are made of those in the table. A tree tests one at a time, and so is slow to learn a ratio.
void add_ratios(Scope scope, Table& table) {
  const auto divide = [&table](const std::string& top, const std::string& bottom) {
    const float* const tops = table.column(top);
    const float* const bottoms = table.column(bottom);
    // Past the range of a float, it would be infinite.
    table.add(top + " / " + bottom, [=](std::size_t i) { return bottoms[i] < 1e-20F ? 0 : tops[i] / bottoms[i]; });
  };
  const std::string degree_x = of_end("degree", 0);
  const float* const kx = table.column(degree_x);
  const float* const ky = table.column(of_end("degree", 1));
  const float* const cn = table.column("cn");
  table.add("pa", [=](std::size_t i) { return kx[i] * ky[i]; });
  table.add("both degrees", [=](std::size_t i) { return kx[i] + ky[i]; });
  table.add("jaccard", [=](std::size_t i) { return kith::ratio(cn[i], kx[i] + ky[i] - cn[i]); });
  for (const char* const name : {"cn", "ra", "lrw t=3"}) divide(name, degree_x);
  divide("lrw t=3", "pa");
  divide("lrw t=2", "lrw t=3");
  for (const int end : {0, 1}) {
    divide("ra", of_end("best ra", end));
    divide("jaccard", of_end("best jaccard", end));
    divide(of_end("degree", 1 - end), of_end("typical neighbour degree", end));
  }
  if (scope < Scope::five_steps) return;
  divide("lrw t=5", degree_x);
  divide("lrw t=5", "pa");
  if (scope < Scope::whole_graph) return;
  divide("lo alpha=0.02", degree_x);
  for (const char* const name : {"rwr c=0.5", "rwr c=0.85", "rwr c=0.98"}) divide(name, "both degrees");
  // Much of a resistance is that of leaving the two ends; the rest is distance.
  const float* const conductance = table.column("act");
  constexpr double unreachable = 1000;
  table.add("resistance between", [=](std::size_t i) {
    return conductance[i] == 0 ? unreachable : 1.0 / conductance[i] - 1.0 / kx[i] - 1.0 / ky[i];
  });
}

}  // namespace

Features::Features(kith::Host host, kith::Graph graph, Scope scope)
    : graph_(graph), scope_(scope), nodes_(host, graph) {
  const std::vector<Call> calls = calls_within(scope);
  double all_weights = 0;
  for (const Call& call : calls) all_weights += call.memory_weight;
  for (const Call& call : calls) {
    called_.push_back({call.specs, {host, graph, call.specs, memory_share * call.memory_weight / all_weights}});
  }
}

// Puts the end of lower degree first, so that a pair has one description. Further node features break ties, so names
// matter only between nodes that look alike. The sides of a bipartite network are roles already.
Pair Features::by_role(Pair pair) const {
  const auto [x, y] = kith::ordered(pair);
  if (graph_.first_side() != 0) return {x, y};
  for (const NodeFeatures::Named& feature : nodes_.named) {
    if (feature.of_node[x] < feature.of_node[y]) break;
    if (feature.of_node[x] > feature.of_node[y]) return {y, x};
  }
  return {x, y};
}

void Features::add_ends(std::span<const Pair> ends, LikenessMeter& meter, Table& table) const {
  const float* const three_steps = table.column("l3");
  std::vector<std::array<NeighbourLikeness, 2>> around(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (three_steps[i] != 0) around[i] = meter.measure(ends[i], nodes_.to_all);
  }
  for (const int end : {0, 1}) {
    const auto node = [&](std::size_t i) { return end == 0 ? ends[i].source : ends[i].target; };
    for (const NodeFeatures::Named& feature : nodes_.named) {
      table.add(of_end(feature.name, end), [&](std::size_t i) { return feature.of_node[node(i)]; });
    }
    for (std::size_t kind = 0; kind < Likeness::names.size(); ++kind) {
      const std::string name = Likeness::names[kind];
      const auto to_all = [&](std::size_t i) { return nodes_.to_all[node(i)].values[kind]; };
      const auto to_neighbours = [&](std::size_t i) { return around[i][1 - end].likeness.values[kind]; };
      table.add(of_end(name + " to all", end), to_all);
      table.add(of_end(name + " to other's neighbours", end), to_neighbours);
      table.add(of_end("share of " + name, end),
                [&](std::size_t i) { return kith::ratio(to_neighbours(i), to_all(i)); });
    }
    table.add(of_end("votes of other's neighbours", end), [&](std::size_t i) { return around[i][1 - end].votes; });
  }
}

Table Features::describe(std::span<const Pair> pairs, LikenessMeter& meter) const {
  Table table(pairs.size());
  for (const Called& called : called_) {
    const kith::Buffer<double> scores = called.index.score(pairs);
    for (std::size_t point = 0; point < called.specs.size(); ++point) {
      table.add(called.specs[point], [&](std::size_t i) { return scores[point * pairs.size() + i]; });
    }
  }
  const float* const two_steps = table.column("lrw t=2");
  const float* const three_steps = table.column("lrw t=3");
  table.add(nearness,
            [&](std::size_t i) { return std::log(draw_rate(graph_, pairs[i], two_steps[i], three_steps[i])); });

  kith::Pairs ends(pairs.size());
  std::transform(pairs.begin(), pairs.end(), ends.begin(), [this](Pair pair) { return by_role(pair); });
  add_ends(ends, meter, table);
  add_ratios(scope_, table);
  return table;
}

}  // namespace stack
