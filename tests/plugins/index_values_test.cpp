// Small inputs whose right values can be worked out by hand.
#include <kith/runtime/generate.hpp>
#include <kith/runtime/top_lists.hpp>

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// That need nothing but the edges.
std::vector<std::string> deterministic_indices() {
  const std::set<std::string> needing_more{"alike", "reciprocal", "vectors"};
  Catalogue bundled;
  REQUIRE(bundled.load_all().empty());
  std::vector<std::string> names;
  for (const Plugin* plugin : bundled.loaded()) {
    if (plugin->kind() == Kind::index && (plugin->descriptor().flags & KITH_STOCHASTIC) == 0 &&
        !needing_more.contains(plugin->name()))
      names.emplace_back(plugin->name());
  }
  REQUIRE(names.size() > 30);
  return names;
}

}  // namespace

TEST_CASE("a loop distorts no score") {
  const Network network = network_from("a-b b-c b-b");
  CHECK(score_of("aa", network, "a", "c") == near(1 / std::log(2)));
  CHECK(score_of("ra", network, "a", "c") == 0.5);
}

TEST_CASE("a star's leaves share its centre") {
  CHECK(score_of("aa", network_from("a-b a-c a-d"), "b", "c") == near(0.910239, 1e-6));
}

TEST_CASE("repeated edges count once") {
  const Network network = network_from("a-x x-a a-x b-x b-y");
  CHECK(network.edges.size() == 3);
  CHECK(score_of("cn", network, "a", "b") == 1);
  CHECK(score_of("jaccard", network, "a", "b") == 0.5);
}

TEST_CASE("Katz past convergence has no score, and gives the limit") {
  const Network path = network_from("a-b b-c");
  CHECK(score_of("katz beta=0.5", path, "a", "c") == near(0.5));
  CHECK(error_of([&] { score_of("katz beta=0.8", path, "a", "c"); }) == Has{"beta must be below 0.7071"});
}

TEST_CASE("a solve keeps the relative accuracy of tiny scores") {
  std::string chain;
  for (int x = 0; x < 60; ++x) chain += std::to_string(x) + "-" + std::to_string(x + 1) + " ";
  CHECK(score_of("katz beta=0.001", network_from(chain), "0", "60") * 1e180 == near(1.00006, 1e-6));
  CHECK(score_of("lo", network_from(chain), "0", "60") == 0);
  CHECK(score_of("act", network_from(chain), "0", "60") == near(1.0 / 60));
}

TEST_CASE("a factor that cannot fit is refused before it is made") {
  const Split split =
      holdout_split(generate(parse_spec(catalogue(), Kind::generator, "er nodes=3000"), 1, {}), 0.1, false, 1);
  CHECK(error_of([&] { ranking_of("katz", split, {.memory = 3'000'000}); }) == Has{"not enough memory for factoring"});
  CHECK(error_of([&] { ranking_of("simrank", split, {.memory = 3'000'000}); }) == Has{"not enough memory"});
}

TEST_CASE("a hub's community row agrees with its pairs") {
  std::string wheel;
  for (int x = 0; x < 700; ++x) wheel += fmt::format("{0}-hub {0}-{1} {0}-a{2} ", x, (x + 1) % 700, x / 3);
  const Network network = network_from(wheel);
  const OwnedGraph graph(network.nodes->count(), network.edges);
  const Spec spec = parse_spec(catalogue(), Kind::index, "cra");
  const PreparedIndex index(*spec.plugin, *network.nodes, graph.view(), {&spec.values, 1}, {}, 1);
  const std::vector<Prediction> best =
      top_pairs_of(index, std::vector{network.nodes->find("hub").value()}, 1000, {}, {});
  CHECK(best.size() == 233);
  for (const Prediction& prediction : best) {
    CHECK(prediction.score == 1);
    CHECK(score(index, {&prediction.pair, 1}, {})[0] == 1);
  }
}

TEST_CASE("random scores are symmetric, and at chance") {
  const Network network = generate(parse_spec(catalogue(), Kind::generator, "ws nodes=1000"), 1, {});
  CHECK(score_of("random", network, "0", "500") == score_of("random", network, "500", "0"));
  CHECK(measure("auc", ranking_of("random", holdout_split(network, 0.5, false, 1))) == near(0.5, 0.02));
}

TEST_CASE("every deterministic index copes with a training graph that has no edge") {
  for (const std::string& name : deterministic_indices())
    CHECK_MESSAGE(measure("auc", ranking_of(name, split_from("c d", "a-b"))) == 0.5, name);
}

TEST_CASE("separate components score 0, except by degree") {
  const Network network = network_from("a-b b-c x-y");
  const std::set<std::string> by_degree{"pa", "reg", "dfpa", "hem"};
  for (const std::string& name : deterministic_indices()) {
    CAPTURE(name);
    CHECK((score_of(name, network, "a", "x") != 0) == by_degree.contains(name));
    CHECK(score_of(name, network, "a", "c") >= 0);
  }
  CHECK(score_of("hem smoothing=0", network, "a", "x") == 0);
}

TEST_CASE("pairs that score nothing are ranked too") {
  const ExactRanking ranking = ranking_of("cn", split_from("a-b b-c c-d d-e", "a-c a-e"));
  CHECK(ranking.positives == 2);
  CHECK(ranking.negatives == 4);
  CHECK(measure("auc", ranking) == 0.5);
}

TEST_CASE("walks that overflow a double are reported, for their own point only") {
  const Network dense = generate(parse_spec(catalogue(), Kind::generator, "er nodes=40 edges=500"), 1, {});
  const Plugin& hem = catalogue().find("hem");
  const std::vector<Values> points{{0.5, 2, 1}, {0.5, 400, 1}, {0.5, 100, 1}};
  std::set<std::size_t> ranked;
  std::string reason;
  rank_sweep(
      hem, points, holdout_split(dense, 0.1, false, 1), {}, 1,
      [&](std::size_t point, const ExactRanking&) { ranked.insert(point); },
      [&](std::size_t /*point*/, const Error& error) { reason += error.what(); });
  CHECK(ranked == std::set<std::size_t>{0, 2});
  CHECK(reason == Has{"overflows a double"});
}

TEST_CASE("walks on a long ring, where they stay sparse, count what they should") {
  const Network ring =
      generate(parse_spec(catalogue(), Kind::generator, "ws nodes=30000 neighbours=2 rewire=0"), 1, {});
  CHECK(score_of("lw k=4", ring, "0", "2") == 4);
  CHECK(score_of("lw k=4", ring, "29999", "4") == 1);
  CHECK(score_of("lw k=4", ring, "0", "6") == 0);
  const Split split{ring.nodes, OwnedGraph(30000, ring.edges), {{0, 3}}};
  const ExactRanking ranking = ranking_of("lw k=4", split);
  CHECK(ranking.levels[0].score == 5);
  CHECK(ranking.levels[0].above == 0);
  CHECK(ranking.levels[0].tied == 29999);
}

TEST_CASE("renaming nodes changes no metric") {
  const Split split = split_from("a-b b-c c-a c-d d-e e-f f-d f-g b-g", "a-d e-g");
  const Split renamed = split_from("9-x x-2 2-9 2-k k-1 1-z z-k z-5 x-5", "9-k 1-5");
  for (const char* const index : {"ra", "hem", "dhin"}) {
    CHECK(measure("ap", ranking_of(index, split)) == measure("ap", ranking_of(index, renamed)));
  }
}
