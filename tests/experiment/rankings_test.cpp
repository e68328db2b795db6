// Rankings of nodes and edges, validation edges, and what was made elsewhere.
#include <fmt/format.h>

#include <array>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

// The test edges are a-c and a-d. By common neighbours a-c has 2, the non-edge b-f 2 as well, a-e 1, and a-d 0.
struct GivenFiles : Folder {
  GivenFiles() {
    write("train", "a b\na f\nb c\nf c\nb e\nd e\n");
    write("test", "a c\na d\n");
    write("valid", "a e\n");
    write("hard", "source,target,for_source,for_target\nb,f,c,a\nb,f,a,c\na,d,a,c\na,e,a,d\nd,f,a,d\n");
  }

  // "metric=value" for each row.
  std::string measure(const std::string& more_files, const std::string& rest) const {
    std::string text;
    const std::string yaml = "datasets: [{splits: [{train: train, test: test" + more_files + "}]}]\n" + rest;
    for (const Row& row : run(yaml))
      text += fmt::format("{}={:.4g} ", row.at("metric"), row.at("value").empty() ? -1 : std::stod(row.at("value")));
    return text;
  }
  std::string refusal(const std::string& more_files) const {
    write("e.yaml", "indices: [cn]\ndatasets: [{splits: [{train: train, test: test" + more_files + "}]}]\n");
    return kith("run e.yaml").err;
  }
};

}  // namespace

TEST_CASE("a suffix averages a metric over nodes or over test edges") {
  const GivenFiles folder;
  // a has c > e > d; c has a > e > d; d has b > a = c = f.
  CHECK(folder.measure("", "indices: [cn]\nmetrics: [recall@1/node, auc/node, MRR / Edge, ndcg@2/node]") ==
        "recall@1/node=0.5 auc/node=0.6111 mrr/edge=0.7083 ndcg@2/node=0.6078 ");
  CHECK(folder.read("out/report.html") == Has{"the mean over nodes"});
  CHECK(folder.kith("report out").status == 0);
  CHECK(folder.measure(", edge_negatives: hard", "indices: [cn]\nmetrics: [mrr/edge, auc/edge]") ==
        "mrr/edge=0.45 auc/edge=0.4583 ");
  folder.write("e.yaml", "datasets: [train]\nindices: [cn]\nmetrics: [mrr/user]");
  CHECK(folder.kith("run e.yaml").err == Has{"e.yaml:3: 'mrr/user' must end in /node or /edge"});
}

TEST_CASE("given validation edges are no non-edges, and are what tuning uses") {
  const GivenFiles folder;
  CHECK(folder.measure(", validation: valid", "indices: [cn]\nmetrics: [mrr/edge]") == "mrr/edge=0.6667 ");
  // Walks of three steps lift a-d above d-f, and just as much lift e-f above a-d.
  folder.write("valid", "a d\n");
  folder.write("test", "a c\n");
  folder.write("others", "d f\n");
  for (const auto& [negatives, order] :
       {std::pair("", "order=2"), std::pair(", validation_negatives: others", "order=3")}) {
    folder.measure(std::string(", validation: valid") + negatives,
                   "indices: [{lp: {order: [2, 3]}}]\nmetrics: [auc]\ntune: auc");
    CHECK(folder.rows("out/tuned.csv").at(0).at("params") == Has{order});
  }
}

TEST_CASE("negatives for each edge must fit the split") {
  const GivenFiles folder;
  const std::string header = "source,target,for_source,for_target\n";
  folder.write("hard", header + "b,f,a,c\n");
  CHECK(folder.refusal(", edge_negatives: hard") == Has{"e.yaml:2: hard has no negative for 'a' - 'd'"});
  folder.write("hard", header + "b,f,a,e\n");
  CHECK(folder.refusal(", edge_negatives: hard") == Has{"which is not in test"});
  folder.write("hard", header + "a,b,a,c\n");
  CHECK(folder.refusal(", edge_negatives: hard") == Has{"a training edge"});
  CHECK(folder.refusal(", validation: test") == Has{"is in both"});
  CHECK(folder.refusal(", validation_negatives: valid") == Has{"goes with `validation`"});
}

TEST_CASE("vectors and scores from elsewhere rank alike, and a changed file is measured again") {
  const GivenFiles folder;
  const std::map<char, std::array<int, 2>> vectors{{'a', {1, 2}},  {'b', {0, -1}}, {'c', {3, 1}},
                                                   {'d', {-1, 0}}, {'e', {2, 2}},  {'f', {2, -1}}};
  std::string listed;
  std::string scores = "source,target,score\n";
  for (const auto& [x, u] : vectors) {
    listed += fmt::format("{} {} {}\n", x, u[0], u[1]);
    for (const auto& [y, v] : vectors)
      scores += x < y ? fmt::format("{},{},{}\n", x, y, u[0] * v[0] + u[1] * v[1]) : "";
  }
  folder.write("given-1.txt", listed);
  folder.write("scores", scores);
  const std::string metrics = "metrics: [auc, ap/node, mrr/edge]\n";
  for (const char* const files : {"", ", validation: valid", ", edge_negatives: hard"}) {
    const std::string by_scores = folder.measure(files, metrics + "indices: [{scores: scores, label: mine}]");
    CHECK(by_scores.find("=-1") == std::string::npos);
    CHECK(folder.measure(files, metrics + "indices: [{vectors: '{dataset}-{split}.txt', label: mine}]") == by_scores);
  }
  const std::string before = folder.read("out/results.csv");
  CHECK(folder.kith("report out").status == 0);
  folder.shell(
      "cp out/run.json run.json && python3 -c \"import json; json.dump(json.load(open('run.json'))['experiment'], "
      "open('again.json', 'w'))\"");
  CHECK(folder.kith("run again.json --out again").status == 0);
  CHECK(folder.read("again/results.csv") == before);
  folder.write("given-1.txt", listed + "g 1\n");
  CHECK(folder.kith("run again.json --out again").err == Has{"given-1.txt:7: this vector has 1 value"});
}

TEST_CASE("splits that are written keep weights, times and direction, and so give the same results") {
  const Folder folder;
  std::string rows = "from,to,weight,time\n";
  for (int row = 0; row < 500; ++row)
    rows += fmt::format("{},{},{},{}\n", row * 7 % 31, row * row % 37, 1 + row % 3, row / 2);
  folder.write("net.csv", rows);
  const std::string rest =
      "indices: [{ra: {via: [path, in], weight: [0.5, 1]}}, l3 half_life=0.2, hem]\nmetrics: [auc, recall@5/node]\n";
  const auto values = [&](const std::string& yaml) {
    std::string text;
    for (const Row& row : folder.run(yaml + rest)) text += row.at("status") + row.at("value") + " ";
    return text;
  };
  for (const auto& [split, options] : {std::pair("{method: temporal, test: 0.2}", "--time time --test 0.2"),
                                       std::pair("{method: per_node, leave: 1}", "--leave 1")}) {
    const std::string direct = values(fmt::format("datasets: [{{path: net.csv, directed: true}}]\nsplit: {}\n", split));
    CHECK(direct.find("skipped") == std::string::npos);
    CHECK(folder.kith(fmt::format("split net.csv --directed {} --out files --force", options)).status == 0);
    CHECK(values("datasets: [{directed: true, splits: [{train: files/net/1.train, test: files/net/1.test, nodes: "
                 "files/net/1.nodes}]}]\n") == direct);
  }
}

TEST_CASE("the commands take a directed network") {
  const Folder folder;
  folder.write("net", "a b\nb c\nc d\nd c\n");
  folder.write("pairs", "a c\nc a\nb a\n");
  CHECK(folder.kith("predict net --directed --index 'cn via=path' --explain").out ==
        "source,target,score,explanation\na,c,1,1 node on the way: b\n"
        "b,d,1,\"1 node on the way: c; 1 node that both point to: c\"\n");
  const Finished scored = folder.kith("score net pairs --directed --index 'cn via=path' cn reciprocal dfpa");
  CHECK(scored.out == "source,target,cn via=path,cn,reciprocal,dfpa\na,c,1,1,0,1.5\nc,a,0,1,0,1.5\nb,a,0,0,1,\n");
  CHECK(scored.err == Has{"dfpa sees the network without direction"});
  CHECK(rows_of(folder.kith("stats net --directed").out).at(0).at("reciprocity") == "0.5");
  CHECK(folder.kith("predict net --directed --per-node 1").status == 0);
}
