#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/generate.hpp>
#include <kith/runtime/statistics.hpp>

#include <cmath>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

Statistics statistics_from(const Network& network) {
  return statistics_of(OwnedGraph(network.nodes->count(), network.edges).view(), {});
}

Network generated(std::string_view spec) { return generate(parse_spec(catalogue(), Kind::generator, spec), 1, {}); }

}  // namespace

TEST_CASE("nodes are numbered by name, whatever the order of the lines") {
  const char* const sorted = "2-10 7-007 10-4000000000000 900000000-b B-a";
  CHECK(edges_text(network_from("a-B b-900000000 4000000000000-10 007-7 10-2")) == sorted);
  const Network network = network_from(sorted);
  for (Node x = 0; x < network.nodes->count(); ++x) CHECK(network.nodes->find(network.nodes->name(x)) == x);
  for (const char* const absent : {"0", "8", "999999999", "07", "zz"}) CHECK_FALSE(network.nodes->find(absent));
}

TEST_CASE("names with a long shared start, and bytes past ASCII, are in the order of their bytes") {
  CHECK(edges_text(network_from("9606.E0000000012 9606.E000000001 9606.é 9606.E0000000011 9606.z 9606.")) ==
        " 9606. 9606.E000000001 9606.E0000000011 9606.E0000000012 9606.z 9606.é");
}

TEST_CASE("ids are no array sizes") {
  CHECK(network_from("5-4000000000000 4000000000000-9").nodes->count() == 3);
  CHECK(edges_text(network_from("5-999999999 999999999-9")) == "5-999999999 9-999999999");
}

TEST_CASE("the two sides of a bipartite network have their own names") {
  const Network network = network_from("1-1 1-2 2-1", true);
  CHECK(network.nodes->count() == 4);
  CHECK(network.edges.size() == 3);
  CHECK(network.nodes->pair_count() == 4);
  CHECK(network.nodes->find("1", 1) == 2);
}

TEST_CASE("the giant component keeps its names") {
  CHECK(edges_text(giant_component(network_from("a-b x-y y-z q"))) == "x-y y-z");
}

TEST_CASE("statistics of a triangle with a tail, and an isolated node") {
  const Statistics found = statistics_from(network_from("a-b b-c c-a c-d e"));
  CHECK(found.mean_degree == near(1.6));
  CHECK(found.max_degree == 3);
  CHECK(found.components == 2);
  CHECK(found.diameter == 2);
  CHECK(found.mean_distance == near(8.0 / 6));
  CHECK(found.clustering == near((1 + 1 + 1.0 / 3) / 5));
  CHECK(found.assortativity == near(-5.0 / 7));
  CHECK(found.heterogeneity == near(3.6 / 2.56));
  CHECK(found.exact_distances);
  CHECK(std::isnan(statistics_from(network_from("a-b b-c c-a")).assortativity));
}

TEST_CASE("distances on a large network are marked as estimates") {
  const Statistics found = statistics_from(generated("ws nodes=30000 neighbours=8 rewire=0"));
  CHECK_FALSE(found.exact_distances);
  CHECK(found.diameter == 3750);
  CHECK(found.mean_distance == near(1875.4, 1e-3));
}

TEST_CASE("the trial picks the index that fits the network") {
  const Network clustered = generated("ws nodes=600 neighbours=10 rewire=0.05");
  const auto contender = [](const char* spec, double effort) {
    return Contender{parse_spec(catalogue(), Kind::index, spec), 2, effort};
  };
  const std::vector contenders{contender("pa", 1), contender("ra", 1), contender("cn", 1e9)};
  for (const bool per_node : {false, true}) {
    const Choice choice = choose_index(clustered, contenders, {2, per_node}, 1, {});
    CHECK(choice.spec.plugin->name() == "ra");
    CHECK(choice.probability(1) > 0.2);
    CHECK(choice.too_costly == std::vector<std::string>{"cn"});
  }
}

TEST_CASE("sizes are read as people write them") {
  CHECK(parse_bytes("500M") == 500'000'000);
  CHECK(parse_bytes("1.5 GiB") == 1'610'612'736);
  CHECK(parse_bytes("2gb") == 2'000'000'000);
  CHECK(error_of([] { parse_bytes("lots"); }) == Has{"write it as 500M"});
}
