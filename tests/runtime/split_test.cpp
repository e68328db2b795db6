#include <kith/runtime/components.hpp>

#include <algorithm>
#include <set>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

std::size_t components_of(Node nodes, std::span<const Pair> edges) {
  Components components(nodes);
  return nodes - static_cast<std::size_t>(
                     std::count_if(edges.begin(), edges.end(), [&](Pair edge) { return components.join(edge); }));
}

Network timed(std::initializer_list<std::tuple<const char*, const char*, double>> edges) {
  NamedPairs listed;
  for (const auto& [x, y, time] : edges) {
    listed.add(x, y);
    listed.times.push_back(time);
  }
  return build_network(std::move(listed), {});
}

}  // namespace

TEST_CASE("the folds share out the edges evenly") {
  const Network network = random_network(1, 100);
  Pairs held;
  for (unsigned fold = 0; fold < 7; ++fold) {
    const Split split = kfold_split(network, fold, 7, 9);
    CHECK(split.test.size() - network.edges.size() / 7 <= 1);
    CHECK(split.test.size() + split.train.view().edges() == network.edges.size());
    for (const auto [x, y] : split.test) CHECK_FALSE(split.train.view().linked(x, y));
    held.insert(held.end(), split.test.begin(), split.test.end());
  }
  std::sort(held.begin(), held.end());
  CHECK(std::ranges::equal(held, network.edges));
}

TEST_CASE("every split keeps each edge's time with it") {
  const Network network = timed({{"a", "b", 4}, {"b", "c", 1}, {"c", "d", 3}, {"a", "c", 2}, {"b", "d", 5}});
  for (const Split& split :
       {kfold_split(network, 1, 2, 3), holdout_split(network, 0.4, true, 3), temporal_split(network, 0.4)}) {
    const EdgeList train = split.training_network().edges;
    PairList both{{.times = train.times()}, concatenated(train, split.test)};
    both.times.insert(both.times.end(), split.test.times().begin(), split.test.times().end());
    REQUIRE(both.times.size() == 5);
    CHECK(EdgeList(both, {}) == network.edges);
  }
}

TEST_CASE("an edge written in both directions is held out whole") {
  const Network cycle = network_from("a-b b-a b-c c-b c-d d-c d-e e-d e-a a-e");
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Split split = holdout_split(cycle, 0.2, false, seed);
    CHECK(split.train.view().edges() == 4);
    CHECK(split.test.size() == 1);
  }
}

TEST_CASE("a connected split cuts no node off") {
  const Network network = network_from("a-b b-c c-a c-d");
  std::set<std::string> held;
  for (std::uint64_t seed = 0; seed < 30; ++seed)
    held.insert(edges_text(*network.nodes, holdout_split(network, 0.25, true, seed).test));
  CHECK(held == std::set<std::string>{"a-b", "a-c", "b-c"});
  CHECK(error_of([&] { holdout_split(network, 0.5, true, 1); }) == Has{"only 1 can go"});
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Network large = random_network(seed, 200);
    const Node nodes = large.nodes->count();
    CHECK(components_of(nodes, edges_of(holdout_split(large, 0.05, true, seed).train.view())) ==
          components_of(nodes, large.edges));
  }
}

TEST_CASE("the sampler stops when there are no more non-edges") {
  const Split square = split_from("a-b b-c c-d", "d-a");
  for (const Sampling sampling : {Sampling::uniform, Sampling::degree}) {
    CHECK(edges_text(*square.nodes, sample_negatives(square, 3, sampling, 1)) == "a-c b-d");
  }
}

TEST_CASE("sampled negatives are distinct non-edges, and follow degree when asked to") {
  for (const bool bipartite : {false, true}) {
    const Split split = holdout_split(random_network(8, 400, bipartite), 0.1, false, 1);
    const Graph graph = split.train.view();
    const Pairs all = non_edges(*split.nodes, graph, split.test);
    for (const std::size_t count : {std::size_t{500}, all.size() / 4}) {
      std::array<double, 2> degrees{};
      for (const Sampling sampling : {Sampling::uniform, Sampling::degree}) {
        const EdgeList sample = sample_negatives(split, count, sampling, 2);
        CHECK(sample.size() == count);
        CHECK(std::includes(all.begin(), all.end(), sample.begin(), sample.end()));
        for (const auto [x, y] : sample)
          degrees.at(static_cast<std::size_t>(sampling)) += graph.degree(x) + graph.degree(y);
      }
      CHECK(degrees[1] > 1.2 * degrees[0]);
    }
  }
}

TEST_CASE("a temporal split dates an edge by its first appearance, and drops edges of new nodes") {
  const Split split = temporal_split(
      timed({{"a", "b", 9}, {"b", "a", 1}, {"b", "c", 2}, {"c", "d", 3}, {"a", "c", 7}, {"d", "z", 8}}), 0.4);
  CHECK(edges_text(*split.nodes, edges_of(split.train.view())) == "a-b b-c c-d");
  CHECK(edges_text(*split.nodes, split.test) == "a-c");
  CHECK(split.dropped == 1);
  CHECK(split.nodes->count() == 4);
}

TEST_CASE("a temporal split never parts edges of one time") {
  const Split split =
      temporal_split(timed({{"a", "b", 1}, {"b", "c", 1}, {"c", "d", 1}, {"a", "c", 2}, {"b", "d", 2}}), 0.2);
  CHECK(edges_text(*split.nodes, split.test) == "a-c b-d");
  CHECK(error_of([] { temporal_split(timed({{"a", "b", 1}, {"b", "c", 1}}), 0.5); }) == Has{"the same time"});
}
