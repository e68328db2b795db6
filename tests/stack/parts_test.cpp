// The parts of stack that need no XGBoost, against naive versions.
#include <map>

#include "support/dense.hpp"
#include "support/networks.hpp"

// A plugin exports none of its parts.
#include "../../plugins/stack/forest.cpp"
#include "../../plugins/stack/likeness.cpp"
#include "../../plugins/stack/non_edges.cpp"
#include "../../plugins/stack/saved_trees.cpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("each non-edge is drawn at the rate that stack corrects for") {
  for (const bool bipartite : {false, true}) {
    const Network network = network_from("a-p a-q a-r b-p b-s c-s c-t d-t d-p e-u", bipartite);
    const OwnedGraph owned(network.nodes->count(), network.edges);
    const Graph graph = owned.view().with_first_side(bipartite ? network.nodes->first_side() : 0);
    constexpr std::size_t held_out = 10'000;
    Random random(1);
    std::map<Pair, double> drawn;
    for (const Pair pair : stack::draw_non_edges(graph, graph, held_out, random)) ++drawn[pair];
    const Pairs pairs = non_edges(*network.nodes, graph);
    CHECK(drawn.size() == pairs.size());
    const Spec two = parse_spec(catalogue(), Kind::index, "lrw t=2");
    const std::vector<Values> points{two.values, parse_spec(catalogue(), Kind::index, "lrw t=3").values};
    const Buffer<double> walks = score(PreparedIndex(*two.plugin, *network.nodes, graph, points, {}, 1), pairs, {});
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const double expected = held_out * stack::draw_rate(graph, pairs[i], walks[i], walks[pairs.size() + i]);
      CHECK(std::abs(drawn[pairs[i]] - expected) < 4 * std::sqrt(expected));
    }
  }
}

TEST_CASE("likeness is Jaccard's index between one end and the other's neighbours") {
  const Network network = random_network(3, 60);
  const Node hub = network.nodes->count();
  Pairs edges(network.edges.begin(), network.edges.end());
  for (Node x = 0; x < hub; ++x) edges.push_back({x, hub});
  for (Node leaf = hub + 1; leaf <= hub + 40; ++leaf) edges.push_back({hub, leaf});
  std::sort(edges.begin(), edges.end());
  const OwnedGraph graph(hub + 41, edges);
  const Dense dense(graph.view());
  const Matrix common = times(dense.a, dense.a);
  const Matrix alike =
      dense.by_pair([&](auto x, auto y) { return test::ratio(common(x, y), dense.k[x] + dense.k[y] - common(x, y)); });
  const Matrix squares = times(dense.a, alike.cwiseProduct(alike));
  const std::vector<stack::Likeness> to_all(dense.n, {{2, 2, 2, 2}});
  stack::LikenessMeter meter(graph.view());
  std::size_t wrong = 0;
  for (const Pair pair : non_edges(*network.nodes, graph.view())) {
    const std::array<stack::NeighbourLikeness, 2> around = meter.measure(pair, to_all);
    for (const bool back : {false, true}) {
      const Node x = back ? pair.target : pair.source;
      const Node y = back ? pair.source : pair.target;
      const auto& found = around[back].likeness.values;
      const Vector each_neighbour = dense.a.col(x).cwiseProduct(alike.col(y));
      const std::array<double, 5> errors{found[0] - each_neighbour.sum(),
                                         found[1] - each_neighbour.array().square().sum(),
                                         found[2] - each_neighbour.array().square().square().sum(),
                                         found[3] - each_neighbour.maxCoeff(), around[back].votes - squares(x, y) / 2};
      for (const double error : errors) wrong += std::abs(error) < 1e-5 ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("saved trees score as they are written, at every vector width") {
  // (u < 3 ? (v < 50 ? 1 : 2) : 4) + 10
  const std::string json = R"({"learner":{"gradient_booster":{"model":{"trees":[
    {"left_children":[1,3,-1,-1,-1],"loss_changes":[6E0,2E0,0E0,0E0,0E0],"right_children":[2,4,-1,-1,-1],
     "split_conditions":[3E0,5E1,4E0,1E0,2E0],"split_indices":[0,1,0,0,0]},
    {"left_children":[-1],"loss_changes":[0E0],"right_children":[-1],"split_conditions":[1E1],"split_indices":[0]}]}}}})";
  const stack::BoostedTrees trees = stack::read_trees(json, 2);
  CHECK(trees.gains == std::vector<double>{6, 2});
  stack::Table table(150);
  table.add("u", [](std::size_t row) { return row % 7; });
  table.add("v", [](std::size_t row) { return row; });
  Buffer<float> expected;
  for (std::size_t row = 0; row < table.rows(); ++row) expected.push_back(row % 7 >= 3 ? 14 : row < 50 ? 11 : 12);
  for (unsigned bits = 128; bits <= available_vector_bits(); bits *= 2) {
    CHECK((trees.forest.predict(table, bits) == expected));
  }
  for (const char* const other : {R"({"left_children":[1,x]})", R"({"learner":{}})"})
    CHECK(error_of([&] { stack::read_trees(other, 2); }) == Has{"cannot read the trees"});
}
