// The parts of stack that need no host, against naive versions.
#include <kith/detail/calibration.hpp>

#include "support/dense.hpp"
#include "support/networks.hpp"

// A plugin exports none of its parts.
#include "../../plugins/stack/features/likeness.cpp"
#include "../../plugins/stack/learning/forest.cpp"
#include "../../plugins/stack/trees/saved_trees.cpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("likeness is Jaccard's index between one end and the other's neighbours, and leaves hubs out") {
  // Dense, so that counts carry through several digits; and with a node whose neighbours take two turns.
  constexpr Node nodes = 120, large = 0, hub = 1, most_degree = 100;
  Random random(3);
  Pairs edges;
  for (Node x = 0; x < nodes; ++x) {
    for (Node y = x + 1; y < nodes; ++y) {
      if (random.uniform() < (x == hub ? 0.95 : x == large ? 0.7 : 0.2)) edges.push_back({x, y});
    }
  }
  const OwnedGraph owned(nodes, edges);
  const Graph graph = owned.view();
  REQUIRE((graph.degree(large) > 64 && graph.degree(large) <= most_degree && graph.degree(hub) > most_degree));
  const auto naive = [&](Node end, Node other) {
    stack::Likeness likeness;
    for (const Node v : graph.neighbours(other)) {
      double common = 0;
      graph.common_neighbours(end, v, [&](Node z) { common += z == hub ? 0 : 1; });
      if (common > 0 && v != hub && end != hub && other != hub)
        likeness.add(common / (graph.degree(end) + graph.degree(v) - common), 2);
    }
    return likeness.values;
  };
  const std::vector<float> all_squares(nodes, 2);
  stack::LikenessMeter meter(graph, most_degree, all_squares);
  std::size_t wrong = 0;
  for (Node x = 0; x < 10; ++x) {
    Pairs pairs;
    for (Node y = 0; y < nodes; ++y) {
      if (y != x && !graph.linked(x, y)) pairs.push_back({x, y});
    }
    std::vector<stack::LikenessMeter::Both> found(pairs.size());
    meter.measure(pairs, found.data());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      wrong += found[i][0].values == naive(x, pairs[i].target) ? 0 : 1;
      wrong += found[i][1].values == naive(pairs[i].target, x) ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a calibration finds the share of links at each score, and never changes the order") {
  using detail::Calibration;
  Random random(1);
  std::vector<Calibration::Seen> seen;
  const auto truth = [](double score) { return std::min(0.8, score * score); };
  for (int i = 0; i < 40'000; ++i) {
    const double score = 1.2 * random.uniform();
    seen.push_back({score, random.uniform() < truth(score) ? 1.0 : 0.0, 1});
  }
  const Calibration calibration(seen, 200, 1e-9);
  for (const double score : {0.3, 0.5, 0.7, 1.1})
    CHECK(std::abs(calibration.log_share(std::log(score)) - std::log(truth(score))) < 0.1);
  double before = -HUGE_VAL;
  for (int step = -300; step < 300; ++step) {
    const double log_odds = Calibration::log_odds(calibration.log_share(step / 20.0));
    REQUIRE(log_odds > std::exchange(before, log_odds));
  }
  CHECK(1 / (1 + std::exp(-Calibration::log_odds(std::log(0.6)))) == near(0.6, 1e-6));
  CHECK(std::isfinite(Calibration::log_odds(Calibration({}, 10, 0.01).log_share(3))));
}

TEST_CASE("saved trees score as they are written, at every vector width") {
  // (u < 3 ? (v < 50 ? 1 : 2) : 4) + 10
  const std::string json = R"({"learner":{"gradient_booster":{"model":{"trees":[
    {"left_children":[1,3,-1,-1,-1],"loss_changes":[6E0,2E0,0E0,0E0,0E0],"right_children":[2,4,-1,-1,-1],
     "split_conditions":[3E0,5E1,4E0,1E0,2E0],"split_indices":[0,1,0,0,0]},
    {"left_children":[-1],"loss_changes":[0E0],"right_children":[-1],"split_conditions":[1E1],"split_indices":[0]}]}}}})";
  const stack::Forest trees = stack::read_trees(json, 2);
  stack::Table table(2);
  table.rows = 150;
  Buffer<float> expected;
  for (std::size_t row = 0; row < table.rows; ++row) {
    table.column(0)[row] = static_cast<float>(row % 7);
    table.column(1)[row] = static_cast<float>(row);
    expected.push_back(row % 7 >= 3 ? 14 : row < 50 ? 11 : 12);
  }
  for (unsigned bits = 128; bits <= available_vector_bits(); bits *= 2) {
    Buffer<float> sums(stack::Table::most_rows, 0);
    trees.add_to(table, bits, sums.data());
    CHECK(std::ranges::equal(std::span(sums).first(table.rows), expected));
  }
  CHECK(error_of([&] { stack::read_trees(json, 1); }) == Has{"cannot read the trees"});
  for (const char* const other : {R"({"left_children":[1,x]})", R"({"learner":{}})"})
    CHECK(error_of([&] { stack::read_trees(other, 2); }) == Has{"cannot read the trees"});
}
