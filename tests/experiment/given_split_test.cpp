// Splits that were made elsewhere, in the forms that other programs write.
#include <fmt/format.h>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

// Writes s/net/1.train, .test, .negatives and .nodes.
void write_split(const Folder& folder) {
  REQUIRE(folder
              .shell("kith generate 'ba nodes=200' >net.csv && kith split net.csv --test 0.2 --negatives 300 --out s "
                     "&& cp s/net/* .")
              .status == 0);
}

std::vector<Row> run_on(const Folder& folder, const std::string& files, const std::string& keys = "") {
  std::vector<Row> rows =
      folder.run(fmt::format("datasets: [{{splits: [{{{}}}]{}}}]\nindices: [pa, ra]\nreport: false", files, keys));
  REQUIRE(rows.at(0).at("status") == "ok");  // two runs that skip everything would agree too
  return rows;
}

}  // namespace

TEST_CASE("names change no value of a given split") {
  const Folder folder;
  write_split(folder);
  folder.shell(
      "seq 0 199 | awk '{ print $1 \",gene\" $1 }' >names; seq 0 199 | awk '{ print $1 \",gene\" int($1 / 2) }' "
      ">twice; cut -d, -f2 names >named");
  const std::string files = "train: 1.train, test: 1.test, nodes: ";
  const std::vector<Row> plain = run_on(folder, files + "1.nodes");
  CHECK((run_on(folder, files + "1.nodes", ", names: names") == plain));
  CHECK((run_on(folder, files + "named", ", names: names") == plain));
  CHECK((run_on(folder, files + "1.nodes", ", names: twice") == plain));
}

TEST_CASE("ids that one file spells as floats are the same nodes, and ids that match none are refused") {
  const Folder folder;
  write_split(folder);
  folder.shell(
      R"(awk -F, 'NR > 1 { printf "%.18e %.18e\n", $1, $2 }' 1.train >floats; sed 's/[0-9]\+/n&/g' 1.test >other)");
  CHECK((run_on(folder, "train: floats, test: 1.test") == run_on(folder, "train: 1.train, test: 1.test")));
  folder.write("e.yaml", "datasets: [{splits: [{train: 1.train, test: other}]}]\nindices: [pa]");
  CHECK(folder.kith("run e.yaml").err == Has{"spell the names alike"});
}

TEST_CASE("the false rows of a test file with labels are its negatives") {
  const Folder folder;
  write_split(folder);
  for (const std::string no : {"0", "-1"}) {
    folder.shell("(echo source,target,value; sed '1d; s/$/,1/' 1.test; sed '1d; s/$/," + no +
                 "/' 1.negatives) >labelled");
    CHECK((run_on(folder, "train: 1.train, test: labelled") ==
           run_on(folder, "train: 1.train, test: 1.test, negatives: 1.negatives")));
  }
}

TEST_CASE("the negative edges of a signed network's test file stay edges") {
  const Folder folder;
  write_split(folder);
  folder.shell("for part in train test; do sed '1d; s/$/,1/; 0~3s/1$/-1/' 1.$part >signed.$part; done");
  CHECK((run_on(folder, "train: signed.train, test: signed.test") == run_on(folder, "train: 1.train, test: 1.test")));
}

TEST_CASE("a question about an experiment's file is answered by keys") {
  const Folder folder;
  folder.write("net.csv", "from,to,label\na,b,1\nb,c,1\nc,NA,1\nc,a,0\n");
  const auto refusal = [&](const std::string& keys) {
    folder.write("e.yaml", "datasets:\n  - {path: net.csv" + keys + "}");
    return folder.kith("stats e.yaml").err;
  };
  CHECK(refusal("") == Has{"To the entry at e.yaml:2, add\n  `na: 'NA'`"});
  CHECK(refusal(", na: 'NA'") == Has{"`where: 'label=1'`"});
  CHECK(refusal(", na: 'NA', where: 'label=1'") == Has{"3 nodes, 2 edges"});
}

TEST_CASE("splits whose files have one name draw their own negatives") {
  const Folder folder;
  folder.shell(
      "kith generate 'ba nodes=200' >net.csv && kith split net.csv --folds 2 --out s && for i in 1 2; do mkdir $i; cp "
      "s/net/$i.train $i/train.csv; cp s/net/$i.test $i/test.csv; done");
  folder.write("e.yaml",
               "datasets: [{splits: [{train: 1/train.csv, test: 1/test.csv}, {train: 2/train.csv, test: "
               "2/test.csv}]}]\nnegatives: {sample: 200}");
  REQUIRE(folder.kith("split e.yaml --out drawn").status == 0);
  for (const char* const file : {"drawn/given/1.negatives", "drawn/given/2.negatives"})
    REQUIRE(folder.rows(file).size() == 200);
  CHECK(std::stoi(folder.shell("sort drawn/given/*.negatives | uniq -d | wc -l").out) < 15);
}

TEST_CASE("the share of test edges with no score stands beside the result") {
  const Folder folder;
  folder.write("train", "a b\nb c\nc d\nd e\n");
  folder.write("test", "a c\na e\nb d\nb e\n");
  folder.write("stale.csv", "a,c,2\na,d,1\n");
  const std::vector<Row> rows = folder.run(
      "datasets: [{splits: [{train: train, test: test}]}]\nmetrics: [auc]\nindices: [{label: old, scores: stale.csv, "
      "missing: last}]");
  CHECK(rows.at(0).at("reason") == "75% of the test edges have no score");
  CHECK(folder.read("out/tables/auc.md") == Has{"(75% unscored)"});
  const Finished run = folder.kith("run experiment.yaml --out out --as table --quiet");
  CHECK(run.out == Has{"(75% unscored)"});
  CHECK(run.err == Has{"75% of the test edges have no score"});
}
