#include <nlohmann/json.hpp>

#include "support/folder.hpp"

using namespace kith::test;

TEST_CASE("predictions use the file's own names, and are never padded") {
  const Folder folder;
  folder.write("net", "30 10\n10 20\n20 40\n");
  CHECK(folder.kith("predict net --index cn").out == "source,target,score\n10,40,1\n20,30,1\n");
  CHECK(folder.kith("predict - --index cn --top 1 <net").out == "source,target,score\n10,40,1\n");
  CHECK(folder.kith("predict net --index cn --top 1 --as table").out ==
        "source  target  score\n10      40          1\n");
  CHECK(folder.kith("predict net --index cn --per-node 5").out ==
        "source,target,score\n10,40,1\n20,30,1\n30,20,1\n40,10,1\n");
}

TEST_CASE("with no options, predict says what it chose and measured") {
  const Folder folder;
  const Finished run = folder.shell("kith generate 'ws nodes=300' | kith predict -");
  CHECK(run.status == 0);
  CHECK(rows_of(run.out).size() == 100);
  CHECK(run.err == Has{"index: stack, within a budget of 5 s"});
  CHECK(run.err == Has{"the list is exact"});
  CHECK(run.err == Has{" of these 100 rows to be links, if a tenth of the links are missing"});
  const Finished quick = folder.shell("kith generate 'ws nodes=300' | kith predict - --budget 0.001");
  CHECK(quick.err == Has{"index: chose '"});
  CHECK(quick.err == Has{"; stack needs a budget of"});
  folder.write("tiny", "a b\nb c\n");
  const Finished tiny = folder.kith("predict tiny");
  CHECK(tiny.out == Has{"\na,c,"});
  CHECK(tiny.err == Has{"too small to hold edges out"});
}

TEST_CASE("predictions can be narrowed, and explained") {
  const Folder folder;
  folder.write("net.csv", "source,target\nAnn Lee,Bob\nBob,Cy\nBob,Dee\nDee,Eve\nAnn Lee,Fay\nFay,Cy\n");
  folder.write("asked", "Cy\nZed\nAnn Lee\n");
  folder.write("known.csv", "Dee,Cy\nZed,Cy\n");
  const Finished run =
      folder.kith("predict net.csv --index cn --per-node 5 --nodes asked --exclude known.csv --explain");
  CHECK(run.out ==
        "source,target,score,explanation\nCy,Ann Lee,2,\"2 common neighbours: Fay, Bob\"\n"
        "Ann Lee,Cy,2,\"2 common neighbours: Fay, Bob\"\nAnn Lee,Dee,1,1 common neighbour: Bob\n");
  CHECK(run.err == Has{"1 name is not in the network: 'Zed'"});
  CHECK(run.err == Has{"1 pair has a name that is not in the network"});
  CHECK(folder.kith("predict net.csv --index lw --explain").out == Has{"Cy,Eve,1,1 path of 3 steps: Bob > Dee"});
  CHECK(folder.kith("predict net.csv --index 'lw k=4' --explain").out == Has{"Eve,Fay,2,4 steps apart: Dee > Bob > "});
}

TEST_CASE("in a bipartite network, only pairs across the sides are predicted") {
  const Folder folder;
  folder.write("net", "ann tea\nann jam\nbob tea\n");
  CHECK(folder.kith("predict net --bipartite --index pa").out == "source,target,score\nbob,jam,1\n");
  CHECK(folder.kith("predict net --bipartite").out == Has{"\nbob,jam,"});
  CHECK(folder.kith("predict net --bipartite --index ra").err == Has{"the two sides share no neighbours"});
}

TEST_CASE("a name that looks like a formula is text in CSV, and itself in JSON") {
  const Folder folder;
  folder.write("net.csv", "=SUM(A1),b\nb,\"say \"\"hi\"\"\"\n");
  CHECK(folder.kith("predict net.csv --index cn").out == "source,target,score\n'=SUM(A1),\"say \"\"hi\"\"\",1\n");
  CHECK(nlohmann::json::parse(folder.kith("predict net.csv --index cn --as json").out) ==
        nlohmann::json::parse(R"json([{"source": "=SUM(A1)", "target": "say \"hi\"", "score": 1}])json"));
}

TEST_CASE("--quiet keeps the warnings") {
  const Folder folder;
  folder.write("net.csv", "from,to\nAnn,Bob\nBob,ann\n");
  CHECK(folder.kith("predict net.csv -q").err.starts_with("warning: net.csv: 1 name differs"));
}

TEST_CASE("stats prints the documented columns") {
  const Folder folder;
  folder.write("path.txt", "a b\nb c\n");
  CHECK(folder.kith("stats path.txt").out ==
        "network,nodes,edges,mean_degree,max_degree,components,diameter,mean_distance,clustering,assortativity,"
        "heterogeneity,distances\n"
        "path,3,2,1.3333333333333333,2,1,2,1.3333333333333333,0,-1,1.125,exact\n");
}

TEST_CASE("list describes the plugins, and survives broken ones") {
  const Folder folder;
  const std::string hem = folder.kith("list hem --as table").out;
  for (const char* const part : {"formula", "source", "cost", "a number from 0 to 1"}) CHECK(hem == Has{part});
  const Finished all = folder.kith("list --plugins \"$FIXTURES\"");
  CHECK(all.status == 0);
  CHECK(all.out == Has{"\nindex,plain_c,"});
  CHECK(all.err == Has{"libkith_wrong_abi.so"});
}

TEST_CASE("every command has an example, and bad usage exits 2 with a remedy") {
  const Folder folder;
  for (const std::string command : {"run", "predict", "score", "split", "stats", "generate", "fetch", "list", "report",
                                    "plugin new", "plugin check"}) {
    CHECK(folder.kith(command + " --help").out == Has{"Example:\n  kith " + command});
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a command is needed"},
      {"predcit x", "did you mean 'predict'?"},
      {"predict x --pernode 3", "did you mean '--per-node'?"},
      {"predict x --top -1", "--top must be a whole number from 1"},
      {"predict x --index hem k=2", "in one pair of quotes"},
      {"predict x --missing 10", "--missing must be a number above 0"},
      {"predict x --index ra --budget 5", "are for the default index"},
      {"predict x --as xml", "one of table, csv, json"},
      {"predict x", "cannot read x: No such file"},
  };
  for (const auto& bad : cases) {
    const Finished run = folder.kith(bad.first);
    CHECK(run.status == 2);
    CHECK(run.err == Has{bad.second});
  }
}

TEST_CASE("an option for a network's file is refused beside an experiment") {
  const Folder folder;
  folder.write("e.yaml", "datasets: [{generator: ws}]\nindices: [cn]");
  for (const std::string option :
       {"--folds 3", "--test 0.1", "--repeats 2", "--negatives 9", "--seed 2", "--columns 1,2", "--bipartite"}) {
    const Finished run = folder.kith("split e.yaml --out s " + option);
    CHECK(run.status == 2);
    CHECK(run.err == Has{option.substr(0, option.find(' ')) + " is for a network's file"});
  }
  CHECK(folder.kith("run e.yaml --bipartite").err == Has{"--bipartite is for a network's file"});
  CHECK(folder.kith("split e.yaml --out s --data . --threads 1").status == 0);
}
