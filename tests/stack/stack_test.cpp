// stack as its users see it. `kith plugin check`, in the cli suite, covers the ABI's rules.
#include <kith/runtime/top_lists.hpp>

#include <algorithm>

#include "support/folder.hpp"
#include "support/networks.hpp"
#include "support/oracles.hpp"

using namespace kith;
using namespace kith::test;

namespace {

doctest::skip without_xgboost() { return {!std::filesystem::exists(installed_folder() / "plugins/libkith_stack.so")}; }

Values values_of(const std::string& parameters) {
  return parse_spec(catalogue(), Kind::index, "stack " + parameters).values;
}

PreparedIndex prepare(const Split& split, std::span<const Values> points, const Resources& resources = {},
                      std::uint64_t seed = 1) {
  return {
      *parse_spec(catalogue(), Kind::index, "stack").plugin, *split.nodes, split.train.view(), points, resources, seed};
}

Split small_split(bool bipartite = false) { return holdout_split(random_network(4, 150, bipartite), 0.1, false, 1); }

}  // namespace

TEST_CASE("stack has the same bits on any threads and vectors, alone or in a sweep" * without_xgboost()) {
  const Split split = small_split();
  const Pairs pairs = non_edges(*split.nodes, split.train.view());
  const std::vector<Values> points{values_of("folds=3 edges=100 trees=3 depth=8"),
                                   values_of("folds=2 edges=100 trees=5")};
  const Buffer<double> swept = score(prepare(split, points, {.threads = 3}), pairs, {});
  const std::span last(&points.back(), 1);
  const Buffer<double> alone = score(prepare(split, last, {.threads = 1, .vector_bits = 128}), pairs, {});
  CHECK(std::ranges::equal(alone, std::span(swept).last(pairs.size())));
  CHECK((score(prepare(split, last, {}, 2), pairs, {}) != alone));
}

TEST_CASE("stack's rows rank as its pairs do, in a bipartite network too" * without_xgboost()) {
  const std::vector<Values> points{values_of("folds=2 edges=100 trees=2"), values_of("folds=2 edges=100 trees=9")};
  for (const bool bipartite : {false, true}) {
    Split split = small_split(bipartite);
    const PreparedIndex index = prepare(split, points);
    const std::vector<ExactRanking> by_rows = rank(index, split, {});
    split.negatives = EdgeList(non_edges(*split.nodes, split.train.view(), split.test), {});
    const std::vector<ExactRanking> by_pairs = rank(index, split, {});
    for (const unsigned point : {0, 1}) CHECK(counts_of(by_rows[point]) == counts_of(by_pairs[point]));
  }
}

TEST_CASE("stack learns what no one index knows, and says from which features" * without_xgboost()) {
  // Cliques, where links close triangles, beside complete bipartite blocks, where they never do.
  std::string edges;
  for (int x = 0; x < 120; ++x) {
    for (int y = x + 1; y < x / 10 * 10 + 10; ++y) {
      if (x < 40 || (x + y) % 2 == 1) edges += std::to_string(x) + "-" + std::to_string(y) + " ";
    }
  }
  const Split split = holdout_split(network_from(edges), 0.1, false, 1);
  const std::vector<Values> point{values_of("folds=5 edges=300 trees=20")};
  const PreparedIndex index = prepare(split, point);
  CHECK(measure("ap", rank(index, split, {})[0]) > 0.95);
  CHECK(measure("ap", ranking_of("ra", split)) < 0.7);
  const std::vector<Diagnostic> shares = index.diagnostics(0);
  double total = 0;
  for (const Diagnostic& share : shares) total += share.value;
  CHECK(total == near(1, 1e-9));
  CHECK(std::ranges::is_sorted(shares, std::greater(), &Diagnostic::value));
  CHECK(std::ranges::count(shares, "katz damping=0.05", &Diagnostic::name) == 1);
  CHECK(shares.size() < 110);  // as its estimate of memory supposes
  CHECK(index.proposers().empty());
}

TEST_CASE("stack is at chance on a random network" * without_xgboost()) {
  // The network is too costly to factor, so this also runs without the global indices.
  const std::vector<Row> results = Folder().run(R"(
datasets: [{generator: {er: {nodes: 6000, edges: 25000}}}]
split: {method: holdout, test: 0.2, repeats: 1}
negatives: {sample: 5000}
indices: [{stack: {edges: 500, trees: 20}}]
metrics: [auc])");
  CHECK(std::abs(std::stod(results.at(0).at("value")) - 0.5) < 0.02);
}

TEST_CASE("on a large network, predict reranks with stack and says so" * without_xgboost()) {
  const Folder folder;
  const Finished finished = folder.shell(
      "kith generate 'ws nodes=5001 neighbours=4 rewire=0' >ring.csv && echo 7 >nodes &&"
      "kith predict ring.csv --index 'stack edges=100 trees=5' --nodes nodes --per-node 3");
  CHECK(finished.status == 0);
  CHECK(rows_of(finished.out).size() == 3);
  CHECK(finished.err == Has{"reranks the best candidates of ra, l3"});
}

TEST_CASE("stack says why it cannot learn, and what to do" * without_xgboost()) {
  const std::vector<Values> point{values_of("folds=2")};
  const auto refusal = [&](const Split& split, const Resources& resources = {}) {
    return error_of([&] { prepare(split, point, resources); });
  };
  CHECK(refusal(split_from("a-b b-c", "a-c")) == Has{"needs 20 edges or more"});
  std::string clique;
  for (char x = 'a'; x < 'h'; ++x) {
    for (char y = 'a'; y < x; ++y) clique += {x, '-', y, ' '};
  }
  CHECK(refusal(split_from(clique, "")) == Has{"no non-edges to learn from"});
  CHECK(refusal(small_split(), {.memory = 1'000'000}) == Has{"the examples of stack"});
}
