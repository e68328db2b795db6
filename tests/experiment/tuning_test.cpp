#include <fmt/format.h>

#include <algorithm>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

constexpr const char* tuned_network =
    "datasets: [{name: w, generator: {ws: {nodes: 150, neighbours: 6, rewire: 0.3}}}]\n";

std::vector<std::string> column(const std::vector<Row>& rows, const std::string& name) {
  std::vector<std::string> cells;
  cells.reserve(rows.size());
  for (const Row& row : rows) cells.push_back(row.at(name));
  return cells;
}

// Among the rows of summary.csv whose params have `part`.
std::string best_params(const std::vector<Row>& summary, const std::string& metric, const std::string& part) {
  std::pair<double, std::string> best{-1, ""};
  for (const Row& row : summary) {
    if (row.at("metric") != metric || row.at("params") != Has{part}) continue;
    if (std::stod(row.at("mean")) > best.first) best = {std::stod(row.at("mean")), row.at("params")};
  }
  REQUIRE(best.first >= 0);
  return best.second;
}

}  // namespace

TEST_CASE("changing the test edges changes no choice") {
  const Folder folder;
  REQUIRE(
      folder
          .shell(
              "kith generate 'ws nodes=200 neighbours=6 rewire=0.3' >net.csv && kith split net.csv --folds 4 --out s")
          .status == 0);
  for (const char* const negatives : {"all", "{sample: 3000, like: degree}"}) {
    const auto tuned_with = [&](const char* test) {
      std::string splits;
      for (int i = 1; i <= 4; ++i)
        splits += fmt::format("{{train: s/net/{0}.train, nodes: s/net/{0}.nodes, test: s/net/{0}.{1}}}, ", i, test);
      folder.run(
          fmt::format("datasets: [{{splits: [{}]}}]\nnegatives: {}\ntune: {{metric: each}}\nindices:\n"
                      "- hem: {{alpha: [0, 0.5, 1], k: [2, 3, 5]}}\n- {{dhin: {{t: [2, 3, 6], beta: [0.1, 0.9]}}, "
                      "stages: [t, beta]}}",
                      splits, negatives));
      return folder.rows("out/tuned.csv");
    };
    folder.shell("for i in 1 2 3 4; do head -n 20 s/net/$i.test >s/net/$i.few; done");
    const std::vector<Row> all = tuned_with("test");
    const std::vector<Row> few = tuned_with("few");
    REQUIRE(all.size() == 16);
    CHECK(column(all, "params") == column(few, "params"));
    CHECK(column(all, "value") != column(few, "value"));
    CHECK(all[0].at("chosen_on") == "validation");
  }
}

TEST_CASE("a tuned value is the chosen point's result, and a parameter in the label is not tuned") {
  const Folder folder;
  const std::vector<Row> results =
      folder.run(std::string(tuned_network) +
                 "split: {folds: 3}\ntune: auc\nindices: [ra, {hem: {alpha: [0, 1], k: [2, 4]}, label: 'H{k}'}]");
  const std::vector<Row> tuned = folder.rows("out/tuned.csv");
  CHECK(tuned.size() == 3 * 3 * 2);
  for (Row row : tuned) {
    if (row["label"] != "ra") CHECK(row["params"] == Has{"k=" + row["label"].substr(1)});
    row.erase("chosen_on");
    row.insert({{"status", "ok"}, {"reason", ""}, {"standard_error", ""}});
    CHECK(std::count(results.begin(), results.end(), row) == 1);
  }
}

TEST_CASE("tuning on test takes the best mean for each metric, and says so") {
  const Folder folder;
  folder.run(std::string(tuned_network) +
             "tune: {metric: each, using: test}\nindices: [{hem: {alpha: [0, 0.5, 1], k: [2, 4]}}]");
  const std::vector<Row> tuned = folder.rows("out/tuned.csv");
  REQUIRE(tuned.size() == 10 * 2);
  for (const Row& row : tuned) {
    CHECK(row.at("params") == best_params(folder.rows("out/summary.csv"), row.at("metric"), ""));
    CHECK(row.at("chosen_on") == "test");
  }
  CHECK(folder.kith("run experiment.yaml --out out --as table").out == Has{"on the TEST edges"});
}

TEST_CASE("stages tune one parameter at the other's default, then the other") {
  const Folder folder;
  folder.run(std::string(tuned_network) +
             "metrics: [auc]\ntune: {metric: auc, using: test}\n"
             "indices: [{dhin: {t: [2, 3, 5, 9], beta: [0.1, 0.9]}, stages: [t, beta]}]");
  std::vector<Row> summary = folder.rows("out/summary.csv");
  CHECK(summary.size() == 4 + 2);
  const std::string first_stage = best_params(summary, "auc", "beta=0.5");
  std::erase_if(summary, [](const Row& row) { return row.at("params") == Has{"beta=0.5"}; });
  const std::string chosen = folder.rows("out/tuned.csv")[0].at("params");
  CHECK(chosen == best_params(summary, "auc", ""));
  CHECK(chosen == Has{first_stage.substr(first_stage.find(" t="))});
}
