#include <kith/runtime/generate.hpp>
#include <kith/runtime/statistics.hpp>

#include <fmt/format.h>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

Network made(std::string_view spec, std::uint64_t seed = 1) {
  return generate(parse_spec(catalogue(), Kind::generator, spec), seed, {});
}

Statistics measured(std::string_view spec) {
  const Network network = made(spec);
  return statistics_of(OwnedGraph(network.nodes->count(), network.edges).view(), {});
}

}  // namespace

TEST_CASE("a regular network is regular, from empty to complete") {
  for (const auto& [nodes, degree] : {std::pair{2000, 33}, {10, 0}, {10, 3}, {10, 5}, {11, 6}, {10, 9}, {60, 29}}) {
    const Statistics found = measured(fmt::format("regular nodes={} degree={}", nodes, degree));
    CHECK(found.max_degree == degree);
    CHECK(found.mean_degree == degree);
  }
}

TEST_CASE("ba is connected, and grows hubs") {
  const Statistics found = measured("ba nodes=2000 links=3");
  CHECK(found.edges == 3 * 1997);
  CHECK(found.components == 1);
  CHECK(found.max_degree > 60);
  CHECK(made("ba nodes=5 links=4").edges.size() == 4);
}

TEST_CASE("ws keeps its edges and loses its clustering as it is rewired") {
  CHECK(measured("ws nodes=500 neighbours=8 rewire=0").clustering == near(9.0 / 14));
  const Statistics rewired = measured("ws nodes=1000 neighbours=8 rewire=0.25");
  CHECK(rewired.edges == 4000);
  CHECK(rewired.clustering == near(9.0 / 14 * 0.75 * 0.75 * 0.75, 0.02));
  CHECK(made("ws nodes=7 neighbours=6 rewire=1").edges.size() == 21);
}

TEST_CASE("nw adds to its ring") {
  CHECK(static_cast<double>(made("nw nodes=2000 neighbours=4 shortcuts=0.5").edges.size()) == near(6000, 0.02));
  CHECK(made("nw nodes=8 neighbours=6 shortcuts=1").edges.size() == 28);
}

TEST_CASE("er has the edges asked for") {
  CHECK(made("er nodes=50 edges=100").edges.size() == 100);
  CHECK(made("er nodes=50 edges=1200").edges.size() == 1200);
  CHECK(made("er nodes=50 probability=1").edges.size() == 1225);
  CHECK(made("er nodes=50 probability=0").edges.empty());
  CHECK(static_cast<double>(made("er nodes=20000 probability=0.0002").edges.size()) == near(39998, 0.02));
  CHECK(static_cast<double>(made("er nodes=400 probability=0.6").edges.size()) == near(47880, 0.01));
}

TEST_CASE("a seed fixes the network") {
  for (const char* const spec : {"regular", "ba", "ws", "nw", "er"}) {
    CHECK((made(spec, 5).edges == made(spec, 5).edges));
    CHECK((made(spec, 5).edges != made(spec, 6).edges));
  }
}

TEST_CASE("impossible networks are refused") {
  CHECK(error_of([] { made("regular nodes=5 degree=3"); }) == Has{"must be even"});
  CHECK(error_of([] { made("ws neighbours=3"); }) == Has{"must be even"});
  CHECK(error_of([] { made("ba nodes=3 links=3"); }) == Has{"links must be below nodes"});
  CHECK(error_of([] { made("er nodes=4 edges=7"); }) == Has{"at most 6"});
  CHECK(error_of([] { made("er nodes=9e8 probability=0.5"); }) == Has{"not enough memory"});
  CHECK(error_of([] { made("out_of_bounds"); }) == Has{"a node that does not exist"});
}
