#include <kith/runtime.hpp>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

Setup with_callers() {
  catalogue().load("callers");
  return {.plugins = catalogue()};
}

Network without_hubs(Network network) {
  const OwnedGraph graph(network.nodes->count(), network.edges);
  network.edges = network.edges.select([&](std::size_t edge) {
    return graph.view().degree(network.edges[edge].source) < 10 && graph.view().degree(network.edges[edge].target) < 10;
  });
  return network;
}

Pairs pairs_of(std::span<const Prediction> list) {
  Pairs pairs;
  for (const Prediction& prediction : list) pairs.push_back(prediction.pair);
  return pairs;
}

}  // namespace

TEST_CASE("a plugin in C, built against the frozen 1.0 header, still works") {
  const Predictor predictor(network_from("a-b b-c c-d b-e"), "plain_c", {.plugins = catalogue()});
  CHECK(predictor.score({1, 3}) == 4);
  CHECK(predictor.top(1)[0].pair == Pair{1, 3});
}

TEST_CASE("a plugin from Clang and libc++ scores, and keeps its exceptions" * doctest::skip(KITH_HAS_FOREIGN == 0)) {
  const Split split = holdout_split(generate("ba nodes=300"), 0.1, false, 1);
  const auto auc_of = [&](const char* spec) { return evaluate(split, spec, {"auc"}, {.plugins = catalogue()})["auc"]; };
  CHECK(auc_of("foreign") == auc_of("ra"));
  CHECK(error_of([&] { auc_of("foreign mood=undefined"); }) == "no value 42");
  CHECK(error_of([&] { auc_of("foreign mood=standard"); }) == "past the end");
}

TEST_CASE("an index calls another on a subgraph") {
  const Network network = generate("ba nodes=200 links=3");
  const Network modest = without_hubs(network);
  REQUIRE(modest.edges.size() < network.edges.size());
  for (const auto& specs : {std::pair("modest_ra", "ra"), std::pair("modest_hem", "hem k=4")}) {
    const Predictor caller(network, specs.first, with_callers());
    const Pairs pairs = non_edges(*network.nodes, caller.index().graph());
    CHECK((caller.score(pairs) == Predictor(modest, specs.second).score(pairs)));
    CHECK(caller.index().diagnostics(0).at(0).value == modest.edges.size());
  }
}

TEST_CASE("the host knows which indices were reached, and refuses a circle or a faulty graph") {
  const Network network = generate("ba nodes=50");
  const Predictor nested(network, "nested", with_callers());
  REQUIRE(nested.index().reached().size() == 2);
  CHECK(nested.index().reached()[1]->name() == "ra");
  CHECK(error_of([&] { Predictor(network, "ping", with_callers()); }) == Has{"ping calls pong calls ping"});
  CHECK(error_of([&] { Predictor(network, "one_way", with_callers()); }) == Has{"not simple, symmetric and sorted"});
}

TEST_CASE("an index that is called has only its share of the memory") {
  Setup setup = with_callers();
  const Network network = generate("ba nodes=1000");
  setup.resources.memory = 900'000;
  CHECK_NOTHROW(Predictor(without_hubs(network), "hem k=4", setup));
  setup.resources.memory /= 4;
  CHECK_NOTHROW(Predictor(network, "modest_ra", setup));
  CHECK(error_of([&] { Predictor(network, "modest_hem", setup); }) == Has{"not enough memory"});
}

TEST_CASE("a reranking index lists only its proposers' pairs, and says so") {
  // By degrees alone the two stars' centres would be best, but they share no neighbour.
  const Network network = network_from("a-b a-c a-d a-e f-g f-h f-i f-j b-k b-l");
  const Predictor predictor(network, "reranking", with_callers());
  CHECK(predictor.caveat() == Has{"reranks the best candidates of cn, jaccard"});
  CHECK(edges_text(*network.nodes, pairs_of(predictor.top(3))) == "a-k a-l b-c");
  CHECK(edges_text(*network.nodes, pairs_of(predictor.top(1, Pairs{{10, 0}}))) == "a-l");
  const std::vector<Node> asked{1, 0};
  std::size_t turn = 0;
  predictor.top_for_each(asked, 2, [&](std::span<const Prediction> list) {
    CHECK(list.size() == 2);
    CHECK((pairs_of(list) == pairs_of(predictor.top_for(asked[turn++], 2))));
  });
  CHECK(turn == 2);
}
