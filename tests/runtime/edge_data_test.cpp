// Weights, times and direction, from rows to scores.
#include <kith/plugin.hpp>
#include <kith/runtime.hpp>
#include <kith/runtime/past.hpp>
#include <kith/sdk/past.hpp>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

struct TimedRow {
  Node source, target;
  double weight, time;
};

Network of_rows(const std::vector<TimedRow>& rows, bool bipartite = false) {
  NamedPairs listed;
  listed.bipartite = bipartite;
  for (const TimedRow row : rows) {
    listed.pairs.push_back({row.source, row.target});
    listed.weights.push_back(row.weight);
    listed.times.push_back(row.time);
  }
  return build_network(std::move(listed), {});
}

// A row at each time from 0 on, many of them for the same edges.
std::vector<TimedRow> messages(std::size_t count) {
  Random random(5);
  std::vector<TimedRow> rows;
  while (rows.size() < count) {
    const Node x = random.below(40U);
    rows.push_back({x, (x + 1 + random.below(1 + random.below(30U))) % 40, 1.0 + random.below(4U),
                    static_cast<double>(rows.size())});
  }
  return rows;
}

std::vector<double> weighted_scores(const Split& split) {
  std::vector<double> all;
  for (const char* const text : {"cn weight=1", "l3 half_life=0.1", "rwr weight=1 half_life=0.5"}) {
    const Spec spec = parse_spec(catalogue(), Kind::index, text);
    const PreparedIndex index(*spec.plugin, *split.nodes, split.train.view(), {&spec.values, 1}, {}, 1);
    std::ranges::copy(score(index, non_edges(*split.nodes, split.train.view()), {}), std::back_inserter(all));
  }
  return all;
}

// Calls `ra weight=1` on the edges that are last seen from time 20 on.
struct RecentRa {
  static constexpr About about{.name = "recent_ra", .summary = "ra on the recent edges", .edge_data = true};

  RecentRa(Host host, Graph graph, Sweep /*sweep*/)
      : recent(graph, [graph](std::size_t edge) { return graph.edge_times()[edge] >= 20; }),
        other(host, recent.view(), {"ra weight=1"}) {}
  void score_pairs(NoScratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    std::ranges::copy(other.score(pairs), &scores(0, 0));
  }

  Subgraph recent;
  OtherIndex other;
};

}  // namespace

TEST_CASE("rows of one edge add their weights, and give it a first and a last time") {
  const EdgeList edges =
      of_rows({{1, 0, 2, 7}, {2, 2, 9, 0}, {0, 1, 0.5, 3}, {1, 2, 1, 5}, {2, 1, -1, 5}, {0, 2, 4, 1}}).edges;
  CHECK(edges.weights() == Buffer<double>{2.5, 4, 0});
  CHECK(edges.times() == Buffer<double>{3, 1, 5});
  CHECK(edges.last_times() == Buffer<double>{7, 1, 5});

  CHECK(of_rows({{0, 1, 2, 0}, {1, 2, 3, 0}, {2, 1, 3, 0}, {1, 0, 2, 0}}).edges.weights() == Buffer<double>{2, 3});
  CHECK(of_rows({{0, 1, 2, 0}, {1, 2, 3, 0}, {2, 1, 4, 0}, {1, 0, 2, 0}}).edges.weights() == Buffer<double>{4, 7});
  CHECK(network_from("a-b b-a b-c").edges.weights() == Buffer<double>{2, 1});
  CHECK(network_from("a-b b-a b-c c-b").edges.weights().empty());
}

TEST_CASE("no score changes with the weights or the times of the test edges") {
  std::vector<TimedRow> rows = messages(600);
  const Split split = holdout_split(of_rows(rows), 0.2, false, 1);
  for (TimedRow& row : rows) {
    if (split.test.contains({row.source, row.target})) row = {row.source, row.target, 1000, -row.time};
  }
  const Split changed = holdout_split(of_rows(rows), 0.2, false, 1);
  REQUIRE(changed.test.weights() != split.test.weights());
  CHECK(weighted_scores(changed) == weighted_scores(split));
}

TEST_CASE("no score changes with rows that repeat a training edge after a cut in time") {
  using Splitting = std::function<Split(const Network&)>;
  const Splitting twice = [](const Network& all) {
    return temporal_split(temporal_split(all, 0.2).training_network(), 0.2);
  };
  for (const Splitting& make : {Splitting([](const Network& all) { return temporal_split(all, 0.2); }),
                                Splitting([](const Network& all) { return newest_edges_split(all, 0.2); }), twice,
                                Splitting([](const Network& all) { return per_node_split(all, {.count = 2}, 1); })}) {
    std::vector<TimedRow> rows = messages(600);
    const Split split = make(of_rows(rows));
    for (const auto [x, y] : edges_of(split.train.view())) rows.push_back({y, x, 50, 600.0 + x});
    CHECK(weighted_scores(make(of_rows(rows))) == weighted_scores(split));
  }
  // And the rows before the cut all count.
  std::vector<TimedRow> rows = messages(600);
  const Split split = twice(of_rows(rows));
  std::erase_if(rows, [cut = std::ranges::min(split.test.times())](TimedRow row) { return row.time >= cut; });
  const EdgeList known = of_rows(rows).edges;
  CHECK(std::ranges::equal(split.train.view().edge_weights(), known.weights()));
  CHECK(std::ranges::equal(split.train.view().edge_times(), known.last_times()));
}

TEST_CASE("the past that an index is lent has, in each period, only the rows until then") {
  const std::vector<TimedRow> rows = messages(600);
  const Network network = of_rows(rows);
  const Split split = newest_edges_split(network, 0.2);
  std::uint64_t edges = split.train.view().edges();
  int periods = 0;
  for_earlier_graphs(split.train.view().with_past(Past(split).abi()), [&](Graph earlier) {
    CHECK(earlier.edges() == near(0.8 * static_cast<double>(std::exchange(edges, earlier.edges())), 0.02));
    const EdgeList known =
        of_rows({rows.begin(), rows.begin() + std::lround(std::ranges::max(earlier.edge_times())) + 1}).edges;
    CHECK(std::ranges::equal(earlier.edge_weights(), known.weights()));
    return ++periods < 3;
  });
  CHECK(periods == 3);
  CHECK(Past(holdout_split(network, 0.2, false, 1)).abi() == nullptr);
}

TEST_CASE("a split for each node holds out its share: the newest, and never its last edge") {
  std::vector<TimedRow> rows;
  for (Node user = 0; user < 12; ++user) {
    for (Node item = 0; item <= user; ++item) rows.push_back({user, item, 1, static_cast<double>((item * 5) % 13)});
  }
  const Network timed = of_rows(rows, true);
  for (const NodeShare wanted : {NodeShare{0.3}, NodeShare{.count = 2}}) {
    const Split split = per_node_split(timed, wanted, 1);
    const Graph train = split.train.view();
    for (Node user = 0; user < 12; ++user) {
      const auto due = wanted.count == 0 ? static_cast<Node>(std::lround(0.3 * (user + 1))) : wanted.count;
      CHECK(user + 1 - train.degree(user) == std::min(due, user));
    }
    const EdgeList kept = split.training_network().edges;
    for (std::size_t held = 0; held < split.test.size(); ++held) {
      CHECK(kept.select([&](std::size_t edge) {
                  return kept[edge].source == split.test[held].source && kept.times()[edge] > split.test.times()[held];
                })
                .empty());
    }
  }
  const Split split = per_node_split(generate("er nodes=300 probability=0.05"), {0.2}, 1);
  const OwnedGraph test(300, split.test);
  for (Node x = 0; x < 300; ++x)
    CHECK(test.view().degree(x) >= std::lround(0.2 * (test.view().degree(x) + split.train.view().degree(x))));
  CHECK(static_cast<double>(split.test.size()) < 0.3 * static_cast<double>(split.train.view().edges()));
}

TEST_CASE("a directed network keeps both roles of a node together, and never pairs a node with itself") {
  NamedPairs listed;
  listed.directed = true;
  for (const char* const arc : {"ab", "ba", "cb", "cd", "dd", "xy"}) listed.add({arc, 1}, {arc + 1, 1});
  const Network giant = giant_component(build_network(std::move(listed), {}));
  CHECK(edges_text(*giant.nodes, giant.edges) == "a-b b-a c-b c-d");
  CHECK(giant.nodes->pair_count() == 12);
  CHECK(statistics_of(giant, {}).reciprocity == 0.5);
  const Split split = holdout_split(giant, 0.25, true, 1);
  CHECK(edges_text(*giant.nodes, split.test).find('c') == std::string::npos);
  CHECK(edges_text(*giant.nodes, sample_negatives(split, 100, Sampling::uniform, 1)) ==
        "a-c a-d b-c b-d c-a d-a d-b d-c");
  const Predictor predictor(giant, "reciprocal");
  CHECK(error_of([&] { predictor.score({0, giant.nodes->at("a", 1)}); }) == Has{"with itself"});
  CHECK(predictor.explain({giant.nodes->at("b"), giant.nodes->at("c", 1)}) == "the reverse arc exists");
}

TEST_CASE("edge data pass through a subgraph to another index") {
  Setup setup;
  setup.plugins.add(library_of<RecentRa>());
  const Network network = with_random_data(generate("ba nodes=80 links=4"), 1);
  const Network recent{network.nodes,
                       network.edges.select([&](std::size_t edge) { return network.edges.times()[edge] >= 20; })};
  const Predictor caller(network, "recent_ra", setup);
  const Pairs pairs = non_edges(*network.nodes, caller.index().graph());
  CHECK(caller.score(pairs) == Predictor(recent, "ra weight=1").score(pairs));
  CHECK(Predictor(network, "ra").index().graph().edge_weights().empty());
}

TEST_CASE("an index says what the network lacks, or that the host is too old to pass it") {
  const Network plain = generate("ba nodes=30");
  const auto refusal = [](const Network& network, const char* spec) {
    return error_of([&] { Predictor(network, spec); });
  };
  CHECK(refusal(plain, "ra weight=1") == Has{"needs weights, which the network lacks"});
  CHECK(refusal(plain, "l3 half_life=0.1") == Has{"needs times"});
  CHECK(refusal(plain, "cn via=path") == Has{"`directed`"});
  CHECK(refusal(plain, "alike") == Has{"`attributes`"});
  const Network hostile = of_rows({{0, 1, -2, 0}, {1, 2, 3, 0}});
  CHECK(refusal(hostile, "ra weight=1") == Has{"negative weights, which the index cannot take"});
  CHECK(refusal(hostile, "cn weight=0.5") == Has{"whole power"});
  CHECK(Predictor(hostile, "cn weight=1").score({0, 2}) == -6);
  CHECK(refusal(of_rows({{0, 1, 1e-9, 0}, {1, 2, 1e9, 0}}), "act weight=1") == Has{"orders of magnitude"});

  const OwnedGraph graph = graph_of(3, hostile.edges, {});
  kith_graph old = graph.view().abi();
  old.size = offsetof(kith_graph, edge_weights);
  kith_host host{};
  const Spec spec = parse_spec(catalogue(), Kind::index, "cn weight=1");
  const kith_index& functions = spec.plugin->index();
  const auto prepare = [&](kith_error* error) {
    return functions.prepare(&functions, &host, &old, spec.values.data(), 1, nullptr, nullptr, error);
  };
  CHECK(error_of([&] { call_checked(prepare); }) == Has{"plugin ABI 1.2"});
}
