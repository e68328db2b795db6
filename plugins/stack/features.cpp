#include "features.hpp"

#include <kith/plugin.hpp>

#include "non_edges.hpp"

namespace stack {
namespace {

using kith::Node;
using kith::Pair;
using kith::ratio;
using Specs = std::vector<std::string>;

// The two ends of a pair, as the features' names call them; see Features::by_role.
constexpr std::array<const char*, 2> end_names{" (low end)", " (high end)"};

// Each entry is one sweep of one index.
std::vector<Specs> indices_within(Scope scope) {
  std::vector<Specs> sweeps{{"cn"}, {"ra"}, {"ch3"}, {"l3"}, {"lrw t=2", "lrw t=3"}};
  if (scope >= Scope::five_steps) sweeps.back().insert(sweeps.back().end(), {"lrw t=4", "lrw t=5"});
  if (scope >= Scope::whole_graph) {
    sweeps.insert(sweeps.end(),
                  {{"rwr c=0.5", "rwr c=0.98"}, {"lo alpha=0.02", "lo alpha=0.2"}, {"katz damping=0.05"}, {"cosplus"}});
  }
  return sweeps;
}

// A tree tests one feature at a time, and so is slow to learn a ratio.
void add_ratios(Scope scope, Table& table) {
  const auto of_end = [&](const std::string& name, int end) { return table.column(name + end_names[end]); };
  const float* const low = of_end("degree", 0);
  const float* const high = of_end("degree", 1);
  const float* const cn = table.column("cn");
  const auto divide = [&](const std::string& name, const std::string& by, auto divisor) {
    const float* const values = table.column(name);
    table.add(name + " / " + by, [&](std::size_t i) { return ratio(values[i], divisor(i)); });
  };
  const auto per_low_degree = [&](const char* name) {
    divide(name, "low degree", [=](std::size_t i) { return low[i]; });
  };
  const auto per_pa = [&](const char* name) { divide(name, "pa", [=](std::size_t i) { return low[i] * high[i]; }); };

  table.add("pa", [=](std::size_t i) { return low[i] * high[i]; });
  table.add("jaccard", [=](std::size_t i) { return ratio(cn[i], low[i] + high[i] - cn[i]); });
  for (const char* name : {"cn", "ra", "l3", "lrw t=3"}) per_low_degree(name);
  per_pa("lrw t=3");
  divide("lrw t=3", "lrw t=2", [two = table.column("lrw t=2")](std::size_t i) { return two[i] + 1e-9; });
  for (const int end : {0, 1}) {
    divide("ra", std::string("best ra") + end_names[end],
           [best = of_end("best ra", end)](std::size_t i) { return best[i]; });
    const float* const typical = of_end("typical neighbour degree", end);
    const float* const other = end == 0 ? high : low;
    table.add(std::string("other's degree / typical neighbour degree") + end_names[end],
              [=](std::size_t i) { return (other[i] + 1) / typical[i]; });
  }
  if (scope < Scope::five_steps) return;
  per_low_degree("lrw t=5");
  per_pa("lrw t=5");
  if (scope < Scope::whole_graph) return;
  per_low_degree("lo alpha=0.02");
  for (const char* name : {"rwr c=0.5", "rwr c=0.98"}) {
    divide(name, "both degrees", [=](std::size_t i) { return low[i] + high[i]; });
  }
}

}  // namespace

Features::Features(kith::Host host, kith::Graph graph, Scope scope)
    : graph_(graph), scope_(scope), node_features_(node_features(host, graph)) {
  const std::vector<Specs> sweeps = indices_within(scope);
  for (const Specs& specs : sweeps) {
    called_.push_back({specs, {host, graph, specs, memory_share / static_cast<double>(sweeps.size())}});
  }
}

// Puts the end of lower degree first, so that a pair has one description. Further node features break ties, so names
// matter only between nodes that look alike. The sides of a bipartite network are roles already.
Pair Features::by_role(Pair pair) const {
  const auto [x, y] = kith::ordered(pair);
  if (graph_.first_side() != 0) return {x, y};
  for (const NodeFeature& feature : node_features_) {
    if (feature.of_node[x] < feature.of_node[y]) break;
    if (feature.of_node[x] > feature.of_node[y]) return {y, x};
  }
  return {x, y};
}

void Features::add_ends(std::span<const Pair> ends, LikenessMeter& meter, Table& table) const {
  const float* const three_steps = table.column("l3");
  std::vector<std::array<Likeness, 2>> likeness(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (three_steps[i] != 0) likeness[i] = meter(ends[i]);
  }
  for (const int end : {0, 1}) {
    const std::string suffix = end_names[end];
    for (const NodeFeature& feature : node_features_) {
      table.add(feature.name + suffix,
                [&](std::size_t i) { return feature.of_node[end == 0 ? ends[i].source : ends[i].target]; });
    }
    table.add("best likeness" + suffix, [&](std::size_t i) { return likeness[i][end].best; });
    table.add("mean likeness" + suffix, [&](std::size_t i) { return likeness[i][end].mean; });
    table.add("squared likeness" + suffix, [&](std::size_t i) { return likeness[i][end].squares; });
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
