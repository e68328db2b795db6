// stack as its users see it. `kith plugin check`, in the cli suite, covers the ABI's rules.
#include <kith/runtime.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/folder.hpp"
#include "support/networks.hpp"
#include "support/oracles.hpp"

using namespace kith;
using namespace kith::test;

namespace {

Values values_of(const std::string& parameters) {
  return parse_spec(catalogue(), Kind::index, "stack " + parameters).values;
}

PreparedIndex prepare(const Split& split, std::span<const Values> points, const Resources& resources = {},
                      std::uint64_t seed = 1) {
  return {
      *parse_spec(catalogue(), Kind::index, "stack").plugin, *split.nodes, split.train.view(), points, resources, seed};
}

Split small_split() { return holdout_split(random_network(4, 150), 0.1, false, 1); }

std::vector<Network> each_kind() {
  return {random_network(4, 150), random_network(4, 150, true), with_random_data(random_network(4, 100), 1),
          with_random_data(random_network(4, 100), 1, true)};
}

// The AUC of stack on net.csv, with these further keys of the dataset.
double auc_with(const Folder& folder, const std::string& keys, const std::string& split = "holdout, repeats: 1") {
  const std::string yaml =
      "datasets: [{{path: net.csv, {}}}]\nsplit: {{method: {}, test: 0.2}}\nindices: [{{stack: {{edges: 600, folds: "
      "5}}}}]\nmetrics: [auc]";
  return std::stod(folder.run(fmt::format(fmt::runtime(yaml), keys, split)).at(0).at("value"));
}

}  // namespace

TEST_CASE("stack has the same bits on any threads and vectors, alone or in a sweep") {
  const Split split = small_split();
  const Pairs pairs = non_edges(*split.nodes, split.train.view());
  const std::vector<Values> points{
      values_of("folds=3 edges=100"),
      values_of(KITH_HAS_XGBOOST ? "folds=2 edges=100 trees=5 depth=8" : "folds=2 edges=100")};
  const Buffer<double> swept = score(prepare(split, points, {.threads = 3}), pairs, {});
  const std::span last(&points.back(), 1);
  const Buffer<double> alone = score(prepare(split, last, {.threads = 1, .vector_bits = 128}), pairs, {});
  CHECK(std::ranges::equal(alone, std::span(swept).last(pairs.size())));
  CHECK((score(prepare(split, last, {}, 2), pairs, {}) != alone));
}

TEST_CASE("stack's rows rank as its pairs do, in every kind of network") {
  const std::vector<Values> points{values_of("folds=2 edges=100"), values_of("folds=2 edges=100 missing=0.3")};
  for (const Network& network : each_kind()) {
    Split split = holdout_split(network, 0.1, false, 1);
    const PreparedIndex index = prepare(split, points);
    const std::vector<ExactRanking> by_rows = rank(index, split, {});
    split.negatives = EdgeList(non_edges(*split.nodes, split.train.view(), split.test), {});
    const std::vector<ExactRanking> by_pairs = rank(index, split, {});
    for (const unsigned point : {0, 1}) CHECK(counts_of(by_rows[point]) == counts_of(by_pairs[point]));
  }
}

TEST_CASE("stack learns what no one index knows, and says from which features") {
  // Cliques, where links close triangles, beside complete bipartite blocks, where they never do.
  std::string edges;
  for (int x = 0; x < 120; ++x) {
    for (int y = x + 1; y < x / 10 * 10 + 10; ++y) {
      if (x < 40 || (x + y) % 2 == 1) edges += std::to_string(x) + "-" + std::to_string(y) + " ";
    }
  }
  const Split split = holdout_split(network_from(edges), 0.1, false, 1);
  const std::vector<Values> point{values_of("folds=5 edges=300")};
  const PreparedIndex index = prepare(split, point);
  CHECK(measure("ap", rank(index, split, {})[0]) > 0.95);
  CHECK(measure("ap", ranking_of("ra", split)) < 0.7);
  const std::vector<Diagnostic> shares = index.diagnostics(0);
  double total = 0;
  for (const Diagnostic& share : shares) total += share.value;
  CHECK(total == near(1, 1e-9));
  CHECK(std::ranges::is_sorted(shares, std::greater(), &Diagnostic::value));
  CHECK(std::ranges::count(shares, "rwr c=0.85", &Diagnostic::name) == 1);
  CHECK(shares.size() < 100);  // as its estimate of memory supposes
  CHECK(index.proposers().empty());
}

TEST_CASE("stack's probabilities add up to the links that are missing, so it knows how often it draws each non-edge" *
          slow()) {
  // With edges held out it looks the same, and it has no leaves, whose missing links would be to nodes that are not
  // there.
  const Network plain = generate("er nodes=250 edges=1500");
  Pairs across;
  for (const auto [x, y] : plain.edges) across.insert(across.end(), {{x, y}, {y, x}});
  for (const Network& network : {plain, bipartite_network_from(250, 250, across), with_random_data(plain, 1),
                                 with_random_data(plain, 1, true)}) {
    const OwnedGraph graph = graph_of(network.nodes->count(), network.edges, {});
    const std::vector<Values> points{values_of("folds=10"), values_of("folds=10 missing=0.02")};
    const Pairs pairs = non_edges(*network.nodes, graph.view());
    const Buffer<double> scores =
        score(PreparedIndex(catalogue().find("stack"), *network.nodes, graph.view(), points, {}, 1), pairs, {});
    std::array<double, 2> sums{};
    for (std::size_t i = 0; i < scores.size(); ++i) sums.at(i / pairs.size()) += 1 / (1 + std::exp(-scores[i]));
    CHECK(sums[0] == near(static_cast<double>(network.edges.size()) / 9, 0.2));
    CHECK(sums[1] == near(static_cast<double>(network.edges.size()) / 49, 0.2));
  }
}

TEST_CASE("stack learns from attributes, from direction and from times" * slow()) {
  const Folder folder;
  Random random(1);
  constexpr unsigned nodes = 300;
  std::string kinds = "node,kind\n", alike = "source,target\n", ranked = alike, bursts = "source,target,time\n";
  for (unsigned x = 0; x < nodes; ++x) {
    kinds += fmt::format("{},k{}\n", x, x % 10);
    alike += fmt::format("{},{}\n", x, random.below(nodes / 10) * 10 + x % 10);
  }
  folder.write("kinds.csv", kinds);
  folder.write("net.csv", alike);
  CHECK(auc_with(folder, "attributes: kinds.csv") > 0.9);
  CHECK(auc_with(folder, "name: bare") < 0.8);

  // Every arc is answered.
  for (unsigned edge = 0; edge < 2 * nodes; ++edge)
    ranked += fmt::format("{0},{1}\n{1},{0}\n", random.below(nodes), random.below(nodes));
  folder.write("net.csv", ranked);
  CHECK(auc_with(folder, "directed: true") > 0.85);

  // A few nodes are active at a time, and those change slowly.
  for (unsigned time = 0; time < 1500; ++time) {
    const auto active = [&] { return time < 500 ? random.below(nodes) : time / 25 + random.below(60U); };
    bursts += fmt::format("{},{},{}\n", active(), active(), time);
  }
  folder.write("net.csv", bursts);
  CHECK(auc_with(folder, "time: time", "temporal") > 0.85);
}

TEST_CASE("stack learns from weights, whatever their scale and sign" * slow()) {
  // Strong ties close triangles, and weak ones join strangers.
  const auto auc = [](double strong, double weak) {
    Random random(2);
    std::string rows = "source,target,weight\n";
    for (unsigned x = 0; x < 300; ++x) {
      rows += fmt::format("{},{},{}\n", x, x / 3 * 3 + (x + 1) % 3, strong);
      for (int tie = 0; tie < 4; ++tie) rows += fmt::format("{},{},{}\n", x, random.below(300U), weak);
    }
    const Folder folder;
    folder.write("net.csv", rows);
    return std::stod(folder
                         .run("datasets: [net.csv]\nsplit: {method: holdout, test: 0.1, repeats: 1}\n"
                              "indices: [{stack: {edges: 1000, folds: 8}}]\nmetrics: [ap]")
                         .at(0)
                         .at("value"));
  };
  const double without = auc(1, 1);
  CHECK(auc(5e20, 1e20) > 3 * without);
  CHECK(auc(1, -1) > 3 * without);
}

TEST_CASE("stack is at chance on a random network with random data, and the default expects what chance gives" *
          slow()) {
  const Network network = with_random_data(generate("er nodes=600 edges=6000"), 1);
  Split split = holdout_split(network, 0.4, false, 1);
  split.negatives = sample_negatives(split, 5000, Sampling::uniform, 1);
  CHECK(std::abs(evaluate(split, "stack edges=1500 folds=5 budget=1", {"auc"}).at("auc") - 0.5) < 0.025);
  double sum = 0;
  for (const Prediction& row : Predictor::best_for(network, {.budget = 1}).top(100)) sum += row.score;
  CHECK(sum < 2 * 100 * 6000.0 / 9 / (600 * 599 / 2.0 - 6000));
}

TEST_CASE("past its budget, stack reranks, and says what more would add") {
  const Folder folder;
  const Finished finished = folder.shell(
      "kith generate 'ws nodes=2000 neighbours=4 rewire=0' >ring.csv && echo 7 >nodes &&"
      "kith predict ring.csv --index 'stack edges=100' --nodes nodes --per-node 3");
  CHECK(finished.status == 0);
  CHECK(rows_of(finished.out).size() == 3);
  CHECK(finished.err == Has{"not exact: within its budget, stack reranks the best candidates of ra, rp3"});
  CHECK(finished.err == Has{" s or more could add "});
}

TEST_CASE("an explanation names the features that raised a pair, and the attributes that it shares") {
  const Folder folder;
  std::string people = "node,town,hobbies\n", links = "source,target\n";
  for (int x = 0; x < 60; ++x) {
    people += fmt::format("{},Town{},chess|game{}\n", x, x / 6, x / 6);
    for (int y = x / 6 * 6; y < x; ++y) links += x == 1 ? "" : fmt::format("{},{}\n", x, y);
  }
  folder.write("people.csv", people);
  folder.write("net.csv", links);
  const std::vector<Row> rows = rows_of(folder.kith("predict net.csv --attributes people.csv --top 1 --explain").out);
  REQUIRE(rows.size() == 1);
  CHECK(rows[0].at("explanation") == Has{"3 shared attributes: town=Town0, game0, chess; raised by "});
}

TEST_CASE("stack says why it cannot learn, and what to do") {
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
  CHECK(error_of([] { evaluate(small_split(), "stack budget=1e-6", {"auc"}); }) == Has{"stack needs a budget of"});
  CHECK(refusal(small_split(), {.memory = 1'000'000}) == Has{"the examples of stack"});
}
