// Small inputs whose right values can be worked out by hand.
#include <kith/runtime/generate.hpp>
#include <kith/runtime/predict.hpp>

#include <cmath>
#include <set>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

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
}

TEST_CASE("separate components score 0, except by degree") {
  const Network network = network_from("a-b b-c x-y");
  Catalogue bundled;
  bundled.load_all();
  const std::set<std::string> by_degree{"pa", "reg", "dfpa", "hem"};
  for (const Plugin* plugin : bundled.loaded()) {
    if (plugin->kind() != Kind::index || (plugin->descriptor().flags & KITH_STOCHASTIC) != 0) continue;
    CAPTURE(plugin->name());
    CHECK((score_of(plugin->name(), network, "a", "x") != 0) == by_degree.contains(plugin->name()));
    CHECK(score_of(plugin->name(), network, "a", "c") >= 0);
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
