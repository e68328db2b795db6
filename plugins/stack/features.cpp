#include "features.hpp"

#include <kith/plugin.hpp>

#include "non_edges.hpp"
#include "ratios.hpp"

namespace stack {
namespace {

using kith::Pair;

// One sweep of one index.
struct Call {
  std::vector<std::string> specs;
  double appetite = 1;  // for memory, against the other calls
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

}  // namespace

Features::Features(kith::Host host, kith::Graph graph, Scope scope)
    : graph_(graph), scope_(scope), nodes_(host, graph) {
  const std::vector<Call> calls = calls_within(scope);
  double appetites = 0;
  for (const Call& call : calls) appetites += call.appetite;
  for (const Call& call : calls) {
    called_.push_back({call.specs, {host, graph, call.specs, memory_share * call.appetite / appetites}});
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
  std::vector<std::array<Welcome, 2>> welcomes(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (three_steps[i] != 0) welcomes[i] = meter.measure(ends[i], nodes_.to_all);
  }
  for (const int end : {0, 1}) {
    const auto node = [&](std::size_t i) { return end == 0 ? ends[i].source : ends[i].target; };
    for (const NodeFeatures::Named& feature : nodes_.named) {
      table.add(of_end(feature.name, end), [&](std::size_t i) { return feature.of_node[node(i)]; });
    }
    for (std::size_t kind = 0; kind < Likeness::names.size(); ++kind) {
      const std::string name = Likeness::names[kind];
      const auto to_all = [&](std::size_t i) { return nodes_.to_all[node(i)].values[kind]; };
      const auto to_neighbours = [&](std::size_t i) { return welcomes[i][1 - end].likeness.values[kind]; };
      table.add(of_end(name + " to all", end), to_all);
      table.add(of_end(name + " to other's neighbours", end), to_neighbours);
      table.add(of_end("share of " + name, end),
                [&](std::size_t i) { return kith::ratio(to_neighbours(i), to_all(i)); });
    }
    table.add(of_end("votes of other's neighbours", end), [&](std::size_t i) { return welcomes[i][1 - end].votes; });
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
