#include <fmt/format.h>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

// Rows alternate between two labels, `metrics` rows at a time.
void check_labels_agree(const std::vector<Row>& rows, std::size_t metrics) {
  REQUIRE(rows.size() >= 2 * metrics);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(rows[i].at("status") == "ok");
    if (i / metrics % 2 == 1) CHECK(rows[i].at("value") == rows[i - metrics].at("value"));
  }
}

}  // namespace

TEST_CASE("score gives a column for each index, in the pairs' own order") {
  const Folder folder;
  folder.write("net", "a b\na c\na d\n");
  folder.write("pairs", "d c\nb c\nb new\n");
  const Finished run = folder.kith("score net pairs --index cn 'lw k=3' --index lw");
  CHECK(run.out == "source,target,cn,lw k=3,lw\nd,c,1,3,1\nb,c,1,3,1\nb,new,0,0,0\n");
  CHECK(run.err == Has{"1 name has no edge in the network: 'new'"});
}

TEST_CASE("score refuses a node paired with itself, and an edge, with their lines") {
  const Folder folder;
  folder.write("net", "a b\na c\na d\n");
  folder.write("self", "b c\n\na a\n");
  folder.write("edge", "source,target\nb,a\n");
  const Finished self = folder.kith("score net self --index aa");
  CHECK(self.status == 2);
  CHECK(self.out.empty());
  CHECK(self.err == Has{"self:3: 'a' - 'a' pairs a node with itself"});
  CHECK(folder.kith("score net edge --index aa").err == Has{"edge:2: 'b' - 'a' is an edge"});
  CHECK(folder.kith("score net edge --index aa").err == Has{"`kith split`"});
}

TEST_CASE("split, score and a scores entry give exactly the index's own results, isolated nodes and all") {
  for (const char* const dataset :
       {"{name: d, generator: {er: {nodes: 150, edges: 160}}}", "{name: d, path: two.csv, bipartite: true}"}) {
    for (const char* const index : {"aa", "hem k=3", "dhin t=5"}) {
      const Folder folder;
      folder.kith("generate 'er nodes=60 edges=150' >two.csv");
      folder.write(
          "experiment.yaml",
          fmt::format("datasets: [{}]\nsplit: {{folds: 3}}\nnegatives: {{sample: 700}}\nmetrics: [auc, ap, ndcg]\n"
                      "indices: [{}, {{scores: 'mine/{{dataset}}/{{split}}.csv', label: mine}}]",
                      dataset, index));
      REQUIRE(folder.kith("split experiment.yaml --out s").status == 0);
      REQUIRE(folder
                  .shell(fmt::format("for i in 1 2 3; do kith score s/d/$i.train s/d/$i.pairs --index '{}' --out "
                                     "mine/d/$i.csv || exit 1; done",
                                     index))
                  .status == 0);
      check_labels_agree(folder.run(folder.read("experiment.yaml")), 3);
    }
  }
}

TEST_CASE("split's files, given back as splits, give the run's results") {
  const Folder folder;
  folder.kith("generate 'ba nodes=90 links=1' >net.csv");
  const std::vector<Row> direct =
      folder.run("seed: 4\ndatasets: [net.csv]\nsplit: {method: holdout, test: 0.2}\nindices: [hem]");
  REQUIRE(direct.at(0).at("status") == "ok");
  REQUIRE(folder.kith("split net.csv --test 0.2 --seed 4 --out s").status == 0);
  CHECK(folder.files("s") == "net/1.nodes net/1.test net/1.train splits.json");
  CHECK((folder.run("datasets: [{name: net, splits: [{train: s/net/1.train, test: s/net/1.test, nodes: "
                    "s/net/1.nodes}]}]\nindices: [hem]") == direct));
}

TEST_CASE("a network on standard input can be split") {
  const Folder folder;
  CHECK(folder.shell("kith generate ws | kith split - --test 0.1 --out s").status == 0);
  CHECK(folder.rows("s/stdin/1.test").size() == 400);
}

TEST_CASE("a pair that a file of scores lacks is an error, unless it is to rank last") {
  const Folder folder;
  folder.write("train", "a b\nb c\nc d\nd e\n");
  folder.write("test", "a c\na e\n");
  folder.write("cn.csv", "source,target,score\nc,a,1\nb,d,1\nc,e,1\na,b,9\n");
  const std::string start =
      "datasets: [{splits: [{train: train, test: test}]}]\nmetrics: [auc, ap]\nindices: [cn, {label: mine, scores: "
      "cn.csv";
  check_labels_agree(folder.run(start + ", missing: last}]"), 2);
  folder.write("experiment.yaml", start + "}]");
  const Finished strict = folder.kith("run experiment.yaml --out out");
  CHECK(strict.status == 1);
  CHECK(strict.err == Has{"no score for 1 test edge and 2 non-edges, such as 'a' - 'e'"});
  folder.write("cn.csv", "a,c,1\nc,a,2\n");
  CHECK(folder.kith("run experiment.yaml --out out").err == Has{"cn.csv:2: 'c' - 'a' has another score"});
  folder.write("experiment.yaml", "datasets: [train]\nindices: [{label: mine, scores: cn.csv}]");
  CHECK(folder.kith("run experiment.yaml --out out").err == Has{"would serve several splits"});
}

TEST_CASE("a first row of known nodes is no header") {
  const Folder folder;
  folder.write("net", "from,to\nGene,Bob\nBob,Ann\nAnn,Cy\nDee,Cy\nFay,Cy\n");
  folder.write("pairs", "Gene,Ann\nBob,Cy\nDee,Fay\n");
  CHECK(rows_of(folder.kith("score net pairs --index cn").out).size() == 3);
  CHECK(folder.kith("predict net --index cn --exclude pairs").out == "source,target,score\nAnn,Dee,1\nAnn,Fay,1\n");
}

TEST_CASE("a file of pairs has the rules of a network, and options of its own") {
  const Folder folder;
  folder.write("net", "1 2\n2 3\n3 4\n");
  folder.write("triples", "1 -> 2\n2 -> 3\n3 -> 4\n");
  folder.write("pairs", "1.0 -> 3.0\n3.0 -> 1.0\n2.0 -> 4.0\n");
  const std::string scores = "source,target,cn\n1,3,1\n3,1,1\n2,4,1\n";
  CHECK(folder.kith("score net pairs --index cn").err == Has{"`--pairs-columns 1,3`"});
  CHECK(folder.kith("score net pairs --index cn --pairs-columns 1,3").out == scores);
  CHECK(folder.kith("score triples pairs --index cn --columns 1,3").out == scores);
  folder.write("gaps", "1,3\nNA,2\n");
  CHECK(folder.kith("predict net --index cn --exclude gaps").err == Has{"`--pairs-na NA`"});
  CHECK(folder.kith("predict net --index cn --exclude gaps --na NA").out == "source,target,score\n2,4,1\n");
}

TEST_CASE("one index may be given twice, and a sum that overflows has no value") {
  const Folder folder;
  folder.shell("kith generate ws >net");
  folder.write("pairs", "0 500\n");
  const Row row = rows_of(folder.kith("score net pairs --index random RANDOM").out).at(0);
  CHECK(row.at("random") == row.at("RANDOM"));
  CHECK(folder.kith("score net pairs --index 'lp epsilon=100 order=200'").err == Has{"overflows a double"});
  CHECK(folder.run("datasets: [net]\nsplit: holdout\nindices: [lp epsilon=100 order=200]").at(0).at("status") ==
        "skipped");
}
