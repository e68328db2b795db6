#include <kith/eigen.hpp>
#include <kith/runtime.hpp>

#include <algorithm>
#include <numeric>
#include <thread>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// A walk alone and in a batch sum in different orders, so their scores may differ by rounding.
bool same(std::span<const Prediction> a, std::span<const Prediction> b) {
  return std::ranges::equal(
      a, b, [](Prediction x, Prediction y) { return x.pair == y.pair && x.score == near(y.score).scale(0); });
}

}  // namespace

TEST_CASE("a network comes from names, numbers or a matrix") {
  CHECK(edges_text(kith::network_from({{"b", "a"}, {"a", "b"}, {"c", "c"}, {"b", "c"}})) == "a-b b-c");
  CHECK(edges_text(kith::network_from(4, Pairs{{2, 0}, {0, 1}})) == "0-1 0-2 3");
  CHECK(error_of([] { kith::network_from(2, Pairs{{0, 1}, {0, 2}}); }) == Has{"link 1 has the node 2"});

  Eigen::SparseMatrix<float, Eigen::RowMajor> matrix(3, 3);
  matrix.insert(2, 0) = 0.5;
  matrix.insert(0, 1) = 0;
  CHECK(edges_text(kith::network_from(matrix)) == "0-2 1");
  matrix.conservativeResize(3, 2);
  CHECK(error_of([&] { kith::network_from(matrix); }) == Has{"bipartite_network_from"});
  const Network two_sided = bipartite_network_from(matrix);
  CHECK(two_sided.nodes->pair_count() == 6);
  CHECK(two_sided.edges == EdgeList{{2, two_sided.nodes->at("0", 1)}});
}

TEST_CASE("a predictor refuses what it cannot score") {
  const Predictor predictor(network_from("a-b b-c"), "cn");
  CHECK(predictor.score({0, 2}) == 1);
  CHECK(error_of([&] { predictor.score({1, 0}); }) == Has{"'b' - 'a' is an edge"});
  CHECK(error_of([&] { predictor.score(Pairs{{0, 2}, {1, 2}}); }) == Has{"kith split"});
  CHECK(error_of([&] { predictor.score({0, 3}); }) == Has{"no node number 3"});
  CHECK(error_of([&] { predictor.top_for(3, 1); }) == Has{"no node number 3"});
  CHECK(error_of([&] { predictor.nodes().at("A"); }) == Has{"no node 'A'"});
  CHECK(error_of([] { holdout_split(network_from("a-b"), 10, false, 1); }) == Has{"a share between 0 and 1"});
  CHECK(error_of([] { kfold_split(network_from("a-b"), 10, 10, 1); }) == Has{"count them from 0"});
}

TEST_CASE("one node's best are the same from any thread as in a batch") {
  const Network network = random_network(5, 120);
  std::vector<Node> all(network.nodes->count());
  std::iota(all.begin(), all.end(), 0);
  for (const char* spec : {"ra", "pa", "hem", "katz", "ch", "random", "auto"}) {
    const Predictor predictor(network, spec);
    std::vector<std::vector<Prediction>> lists;
    predictor.top_for_each(all, 5,
                           [&](std::span<const Prediction> list) { lists.emplace_back(list.begin(), list.end()); });
    REQUIRE(lists.size() == all.size());
    REQUIRE(std::ranges::count_if(lists, [](const auto& list) { return list.size() == 5; }) > 10);
    std::atomic<int> differences = 0;
    const auto ask = [&] {
      for (const Node x : all) {
        const std::size_t count = x % 6;
        const auto expected = std::span(lists[x]).first(std::min(count, lists[x].size()));
        differences += same(predictor.top_for(x, count), expected) ? 0 : 1;
      }
    };
    {
      const std::jthread other(ask);
      ask();
    }
    CHECK_MESSAGE(differences == 0, predictor.spec());
  }
}

TEST_CASE("a lambda is an index, in its own catalogue only") {
  const Split split = holdout_split(generate("ws nodes=200"), 0.1, false, 1);
  const auto scaled_by = [](double factor) {
    Setup setup;
    setup.plugins.add_index({"mine",
                             [factor](Graph graph, Node x, Node y) {
                               double sum = 0;
                               graph.common_neighbours(x, y, [&](Node /*z*/) { sum += factor; });
                               return sum;
                             },
                             2});
    return setup;
  };
  CHECK(evaluate(split, "mine", {"auc", "ap"}, scaled_by(2)) == evaluate(split, "cn", {"auc", "ap"}));
  const Predictor first(network_from("a-b b-c"), "mine", scaled_by(2));
  const Predictor second(network_from("a-b b-c"), "mine", scaled_by(3));
  CHECK(first.score({0, 2}) == 2);
  CHECK(second.score({0, 2}) == 3);
  CHECK(error_of([&] { evaluate(split, "mine"); }) == Has{"unknown index"});
  CHECK(error_of([] { Catalogue().add_index({"ra", [](Graph, Node, Node) { return 1; }}); }) ==
        Has{"libkith_ra.so and the program define 'ra'"});
}

TEST_CASE("work reports its progress, keeps to its threads, and stops when it is cancelled") {
  std::atomic<bool> cancel = false;
  std::set<std::thread::id> threads;
  double reached = 0;
  Setup setup{.resources = {.threads = 1, .cancel = &cancel, .progress = [&](double share) {
                              cancel = (reached = share) > 0.5;
                            }}};
  setup.plugins.add_index({"watched", [&](Graph, Node, Node) {
                             return static_cast<double>(threads.insert(std::this_thread::get_id()).second);
                           }});
  const Predictor predictor(generate("ws nodes=200"), "watched", setup);
  CHECK(error_of([&] { predictor.top(10); }) == "interrupted");
  CHECK((reached > 0.5 && reached < 0.6));
  CHECK((threads == std::set{std::this_thread::get_id()}));
  cancel = false;
  CHECK(predictor.top_for(0, 1).empty());
}
