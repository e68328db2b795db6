#include <kith/runtime/catalogue.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

std::string on_small_world(const std::string& rest) {
  return "datasets: [{name: w, generator: {ws: {nodes: 120, neighbours: 6, rewire: 0.2}}}]\nsplit: {folds: 3}\n" + rest;
}

}  // namespace

TEST_CASE("the quickstart prints its table" * slow()) {
  const Folder folder;
  const Finished run = folder.kith("run '" KITH_SOURCE "/configs/quickstart.yaml' --as table");
  CHECK(run.status == 0);
  CHECK(run.out == Has{"small-world, 10 splits\nlabel  auc"});
  CHECK(folder.files("results/quickstart") == Has{"networks.csv report.html results.csv run.json summary.csv tables/"});
}

TEST_CASE("a run writes the documented files") {
  const Folder folder;
  folder.write("train", "a b\nb c\nc d\nd e\n");
  folder.write("test", "a c\na e\n");
  folder.run(
      "name: path\ndatasets: [{name: p, splits: [{train: train, test: test}]}]\nindices: [cn]\nmetrics: [auc]\nreport: "
      "false");
  CHECK(
      folder.read("out/results.csv") ==
      "dataset,setting,split,label,index,params,metric,value,status,reason,standard_error\np,,1,cn,cn,,auc,0.5,ok,,\n");
  CHECK(folder.read("out/summary.csv") ==
        "dataset,setting,label,index,params,metric,mean,sd,n,standard_error\np,,cn,cn,,auc,0.5,,1,\n");
  const nlohmann::json record = nlohmann::json::parse(folder.read("out/run.json"));
  CHECK(record["format_version"] == 1);
  CHECK(record["data"].size() == 2);
  CHECK(record["plugins"][1]["xxh128"].get<std::string>().size() == 32);
}

TEST_CASE("the recorded experiment runs again, to the same bytes") {
  const Folder folder;
  folder.run(
      on_small_world("negatives: {sample: 500}\ntune: auc\nindices: [ra, {dhin: {t: [2, 3], beta: [0.1, 0.9]}, stages: "
                     "[t, beta], label: D}]"));
  folder.write("again.json", nlohmann::json::parse(folder.read("out/run.json"))["experiment"].dump());
  REQUIRE(folder.kith("run again.json --out again").status == 0);
  CHECK(folder.read("again/results.csv") == folder.read("out/results.csv"));
}

TEST_CASE("results are the same bytes on any threads and vectors") {
  const Folder folder;
  const std::string yaml =
      "datasets: [{generator: {ba: {nodes: 400}}}]\nsplit: {folds: 4}\nmetrics: [auc, ap, ndcg]\n"
      "indices: [aa, pa, {hem: {k: [2, 5]}}, {dhin: {t: [3, 9]}}]";
  const std::vector<Row> expected = folder.run(yaml, "--threads 1 --vector-bits 128");
  REQUIRE(std::ranges::count_if(expected, [](const Row& row) { return row.at("status") == "ok"; }) == 4 * 6 * 3);
  for (const char* const options : {"--threads 2", "--threads 3 --vector-bits 256", "--threads 9"})
    CHECK((folder.run(yaml, options) == expected));
}

TEST_CASE("adding a network, a setting or an index, or reordering lines, changes no other number") {
  const Folder folder;
  folder.shell("kith generate 'ba nodes=80' | tail -n +2 >net.csv");
  const std::string rest = "negatives: {sample: 300}\nsplit: {method: holdout, repeats: 2, test: ";
  std::vector<Row> few = folder.run(
      "datasets: [net.csv, {generator: {ws: {nodes: 60, rewire: [0.5]}}}]\nindices: [ra]\n" + rest + "[0.2]}");
  folder.shell("sort -r -o net.csv net.csv");
  const std::vector<Row> many = folder.run(
      "datasets: [{generator: er}, {generator: {ws: {nodes: 60, rewire: [0, 0.5]}}}, net.csv]\nindices: [cn, ra]\n" +
      rest + "[0.1, 0.2]}");
  REQUIRE(few.size() == 8);
  for (const Row& row : few) {
    CHECK(row.at("status") == "ok");
    CHECK(std::count(many.begin(), many.end(), row) == 1);
  }
}

TEST_CASE("a plugin's error or NaN fails its own cells, and no others") {
  const Folder folder;
  folder.write("e.yaml", on_small_world("plugins: [faulty]\nmetrics: [auc, not_a_number]\n"
                                        "indices: [{moody: {mood: [nan, throws, fine, unprepared, undefined]}}, pa]"));
  const Finished run = folder.kith("run e.yaml --out out --plugins \"$FIXTURES\"");
  CHECK(run.status == 1);
  CHECK(run.err == Has{"failed 12 cells of moody on w: the plugin moody scores"});
  std::map<std::string, Row> by_point;
  for (const Row& row : folder.rows("out/results.csv")) by_point[row.at("params") + " " + row.at("metric")] = row;
  CHECK(by_point["mood=fine auc"]["value"] == by_point[" auc"]["value"]);
  CHECK(by_point["mood=fine auc"]["status"] == "ok");
  CHECK(by_point["mood=fine not_a_number"]["status"] == "failed");
  CHECK(by_point["mood=nan auc"]["reason"] == Has{"NaN"});
  CHECK(by_point["mood=nan auc"]["value"].empty());
  CHECK(by_point["mood=throws auc"]["reason"] == "in a bad mood");
  CHECK(by_point["mood=unprepared auc"]["reason"] == "not prepared");
  CHECK(by_point["mood=undefined auc"]["status"] == "skipped");
}

TEST_CASE("what has no value is skipped with its reason, and the run succeeds") {
  const Folder folder;
  folder.write("complete", "a b\nb c\nc a\n");
  folder.write("tailed", "a b\nb c\nc a\nc d\n");
  const auto reason_of = [&](const std::string& yaml, const std::string& options = "") {
    const Row row = folder.run(yaml + "\nindices: [hem]", options).at(0);
    CHECK(row.at("status") == "skipped");
    return row.at("reason");
  };
  CHECK(reason_of("datasets: [complete]\nsplit: {folds: 3}") == Has{"no non-edge"});
  CHECK(reason_of("datasets: [tailed]\nsplit: {method: holdout, test: 0.01}") == Has{"no test edge"});
  CHECK(reason_of("datasets: [tailed]\nsplit: {method: holdout, test: 0.5, keep_connected: true}") ==
        Has{"only 1 can go"});
  CHECK(reason_of("datasets: [{generator: {ws: {nodes: 15000, neighbours: 2}}}]", "--memory 1M") ==
        Has{"raise --memory"});
}

TEST_CASE("the sampler says when there are no more non-edges") {
  const Folder folder;
  folder.write("square", "a b\nb c\nc d\nd a\n");
  folder.write("e.yaml", "datasets: [square]\nsplit: {folds: 4}\nnegatives: {sample: 3}\nindices: [cn]");
  CHECK(folder.kith("run e.yaml").err == Has{"using 2 non-edges, since there are no more"});
}

TEST_CASE("sampled negatives come with their standard error") {
  const Folder folder;
  double variance = 0;
  for (const Row& row : folder.run(on_small_world("negatives: {sample: 300}\nindices: [pa]\nmetrics: [auc]")))
    variance += std::pow(std::stod(row.at("standard_error")), 2);
  const double of_mean = std::stod(folder.rows("out/summary.csv").at(0).at("standard_error"));
  CHECK(of_mean == near(std::sqrt(variance) / 3));
  CHECK(std::abs(of_mean - std::sqrt(1.0 / 12 / 900)) < 0.003);  // as for ranks that are uniform
  CHECK(folder.read("out/report.html") == Has{"a standard error of up to 0.0"});
  CHECK(folder.kith("run experiment.yaml --out out --as table").out == Has{"a standard error of up to 0.0"});
  CHECK(folder.shell("sed -i 's/,[^,]*$//' out/results.csv && kith report out").status == 0);
  CHECK(folder.read("out/report.html") == Has{"</html>"});
  CHECK_FALSE(folder.read("out/report.html") == Has{"standard error"});
}

TEST_CASE("bad input stops a run before any work, and leaves nothing") {
  const Folder folder;
  folder.write("train", "a b\nb c\n");
  folder.write("test", "b a\n");
  folder.write("overlap.yaml", "datasets: [{generator: ws}, {splits: [{train: train, test: test}]}]\nindices: [cn]");
  folder.write("missing.yaml", "datasets:\n- train\n- nowhere.txt\nindices: [cn]");
  const Finished overlap = folder.kith("run overlap.yaml");
  CHECK(overlap.status == 2);
  CHECK(overlap.err == Has{"the pair 'a' - 'b' is in both train and test"});
  CHECK(folder.kith("run missing.yaml --dry-run").err == Has{"missing.yaml:3: cannot find nowhere.txt"});
  CHECK_FALSE(std::filesystem::exists(folder / "results"));
}

TEST_CASE("a dry run shows the plan and its cost, and writes nothing") {
  const Folder folder;
  folder.write("e.yaml", on_small_world("indices: [{hem: {k: [2, 3]}}]"));
  const Finished run = folder.kith("run e.yaml --dry-run");
  CHECK(run.out == Has{"dataset,setting,splits,label,index,points,seconds,megabytes,obstacle\nw,,3,hem,hem,2,"});
  CHECK(run.err == Has{"up to 6 cells, in about"});
  CHECK(std::stod(rows_of(run.out).at(0).at("seconds")) > 0);
  CHECK(std::stod(rows_of(run.out).at(0).at("megabytes")) > 0);
  CHECK(rows_of(folder.kith("run e.yaml --dry-run --memory 20K").out).at(0).at("obstacle") == Has{"raise --memory"});
  CHECK_FALSE(std::filesystem::exists(folder / "results"));
}

TEST_CASE("files are found beside the experiment, then in --data and KITH_DATA") {
  const Folder folder;
  folder.write("data/net", "a b\nb c\nc d\n");
  folder.write("configs/e.yaml", "datasets: [net]\nindices: [cn]");
  CHECK(folder.kith("run configs/e.yaml --dry-run").err == Has{"cannot find net"});
  CHECK(folder.kith("run configs/e.yaml --dry-run --data data").err == Has{"data/net:"});
  CHECK(folder.shell("KITH_DATA=x:data kith run configs/e.yaml --dry-run").err == Has{"data/net:"});
  folder.write("configs/net", "a b\n");
  CHECK(folder.kith("run configs/e.yaml --dry-run --data data").err == Has{"configs/net:"});
}

TEST_CASE("without hem's library, only hem is lost") {
  const Folder folder;
  const std::string build = kith::installed_folder().parent_path().parent_path();
  REQUIRE(folder
              .shell("mkdir bin && cp '" KITH_PROGRAM "' bin && cp -r '" + build +
                     "/lib' . && rm lib/kith/plugins/libkith_hem.so")
              .status == 0);
  folder.write("ra.yaml", on_small_world("indices: [ra, lw]"));
  folder.write("hem.yaml", on_small_world("indices: [ra, hem]"));
  CHECK(folder.shell("bin/kith run ra.yaml").status == 0);
  const Finished run = folder.shell("bin/kith run hem.yaml");
  CHECK(run.status == 2);
  CHECK(run.err == Has{"there is no libkith_hem.so in"});
}

TEST_CASE("plugins are never taken from the working directory") {
  const Folder folder;
  folder.write("e.yaml", on_small_world("indices: [plain_c]"));
  CHECK(folder.shell("cp \"$FIXTURES/libkith_plain_c.so\" . && KITH_PLUGIN_PATH=: kith run e.yaml").err ==
        Has{"unknown index 'plain_c'"});
  CHECK(folder.shell("KITH_PLUGIN_PATH=\"$FIXTURES\" kith run e.yaml").status == 0);
}

TEST_CASE("a temporal split runs from a file of dates") {
  const Folder folder;
  folder.write("net.csv",
               "from,to,date\na,b,2020-01-01\nb,c,2020-02-01\nc,d,2020-03-01\na,c,2021-01-01\nd,e,2021-02-01\n");
  const std::vector<Row> rows =
      folder.run("datasets: [net.csv]\nsplit: {method: temporal, test: 0.4}\nindices: [cn]\nmetrics: [auc]");
  CHECK(rows.at(0).at("value") == "0.75");
  CHECK(folder.kith("run experiment.yaml --out out").err == Has{"dropped 1 test edge with a newer node"});
}
