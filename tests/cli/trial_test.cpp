// What `predict` says about its own list is a result too.
#include <kith/io/table_writer.hpp>
#include <kith/runtime.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/folder.hpp"

using namespace kith;
using namespace kith::test;

namespace {

double stated_in(const std::string& notes) {
  const std::string words = "expect about ";
  REQUIRE(notes == Has{words});
  return std::stod(notes.substr(notes.find(words) + words.size()));
}

// Sums over three tenths that are held out here.
std::pair<double, double> stated_and_found(const Network& network, const std::string& options) {
  const Folder folder;
  std::string nodes;
  for (Node x = 5; x < network.nodes->count(); x += 4) nodes += network.nodes->name(x) + "\n";
  folder.write("nodes", nodes);
  std::pair<double, double> sums;
  for (unsigned fold = 0; fold < 3; ++fold) {
    const Split split = kfold_split(network, fold, 10, 1);
    std::string train;
    write_edges(*split.nodes, edges_of(split.train.view()), TableFormat::csv,
                [&](std::string_view piece) { train += piece; });
    folder.write("train", train);
    const Finished run = folder.kith("predict train " + options);
    sums.first += stated_in(run.err);
    double probabilities = 0;
    for (const Row& row : rows_of(run.out)) {
      probabilities += std::stod(row.at("score"));
      const Pair pair = ordered({split.nodes->at(row.at("source")), split.nodes->at(row.at("target"))});
      sums.second += std::binary_search(split.test.begin(), split.test.end(), pair) ? 1 : 0;
    }
    CHECK(std::abs(probabilities - stated_in(run.err)) <= 0.5);
  }
  return sums;
}

Network cliques(Node count, Node size) {
  Pairs links;
  for (Node x = 0; x < count * size; ++x) {
    for (Node y = x / size * size; y < x; ++y) links.push_back({x, y});
    links.push_back({x, (x * 7 + size) % (count * size)});
  }
  return network_from(count * size, links);
}

}  // namespace

TEST_CASE("the rows that predict expects are about those that are found, for each kind of question" * slow()) {
  // In cliques nearly every row is right, and a trial that took the missing links for misses would say half.
  // Where all degrees are alike, edges that are held out blur the gaps of the missing ones, and it expects too few.
  for (const auto& [network, factor] :
       {std::pair(generate("ws nodes=500 neighbours=6 rewire=0.3"), 2.0), {cliques(40, 10), 1.2}}) {
    // The small budget leaves the answer to a single index.
    for (const char* const options : {"--per-node 3", "--top 100", "--top 100 --budget 0.02",
                                      "--per-node 3 --budget 0.02", "--nodes nodes --budget 0.02"}) {
      const std::pair<double, double> sums = stated_and_found(network, options);
      CHECK_MESSAGE(std::abs(std::log(sums.first / sums.second)) < std::log(factor), doctest::String(options));
    }
  }
}

TEST_CASE("with times, the trial holds out the newest edges") {
  // Old edges fill cliques, and new ones join strangers.
  std::string rows = "source,target,time\n";
  int time = 0;
  Random random(1);
  for (const auto [x, y] : cliques(30, 8).edges) {
    if (random.below(10U) != 0) rows += fmt::format("{},{},{}\n", x, y, x / 8 == y / 8 ? ++time : 10'000 + x);
  }
  const Folder folder;
  folder.write("net.csv", rows);
  const Finished run = folder.kith("predict net.csv --budget 0.02");
  CHECK(run.err == Has{"with the newest edges held out"});
  CHECK(run.err == Has{"rows to be among the next tenth of the links"});
  CHECK(stated_in(run.err) < 5);
  const Finished learnt = folder.kith("predict net.csv --missing 0.05");
  CHECK(learnt.err == Has{"of the newest edges"});
  CHECK(learnt.err == Has{"rows to be among the next 5% of the links"});
  CHECK(stated_in(folder.kith("predict net.csv --time none").err) > 50);
}

TEST_CASE("an index that lists nothing is not chosen") {
  const Folder folder;
  folder.shell("kith generate 'er nodes=900 edges=900' >net && printf 'a,b\\na,c\\na,d\\nb,c\\nb,d\\nc,d\\n' >>net");
  const Finished run = folder.kith("predict net --budget 0.02");
  CHECK(run.err == Has{"index: chose"});
  CHECK(rows_of(run.out).size() == 100);
  CHECK(stated_in(run.err) <= 9);
}

TEST_CASE("where every walk would pass the budget, the trial takes the last resort, and says so") {
  const Folder folder;
  folder.shell(
      "seq 120000 | awk '{ print \"u\" $1, \"hit\" $1 % 2; print \"u\" $1, \"hit\"; print \"u\" $1, \"film\" $1 % "
      "30000 }' >net");
  const Finished run = folder.kith("predict net --bipartite --top 3 --budget 4");
  CHECK(run.err == Has{"chose 'pa' of pa"});
  CHECK(run.err == Has{"past a budget of 4 s, and not tried: l3"});
}

TEST_CASE("a list is in the true order, through zeros to negative scores") {
  const Folder folder;
  folder.shell("for a in a b c; do for x in 1 2 3 4 5; do echo $a $x; done; done >k35");
  CHECK(rows_of(folder.kith("predict k35 --index lnbra").out).size() == 13);
  folder.write("paths", "1 2\n2 3\n3 4\n4 5\n5 6\n7 8\n");
  for (const char* const options : {"", " --per-node 9"}) {
    std::set<std::string> passed_zeros;
    bool any_negative = false;
    for (const Row& row : rows_of(folder.kith(std::string("predict paths --index lo") + options).out)) {
      if (row.at("score") == "0") passed_zeros.insert(row.at("source"));
      if (!row.at("score").starts_with('-')) continue;
      any_negative = true;
      CHECK(passed_zeros.contains(row.at("source")));
    }
    CHECK(any_negative);
  }
  const std::string few = folder.kith("predict paths --index lo --top 8").out;
  CHECK(few == Has{"\n1,4,"});
  CHECK(few != Has{",-"});
}

TEST_CASE("scores that differ only by rounding come in the order of their names") {
  const Folder folder;
  folder.shell(
      "for x in $(seq 0 24); do [ $((x % 5)) = 4 ] || echo $x $((x + 1)); [ $x -gt 19 ] || echo $x $((x + 5)); done "
      ">grid");
  for (const std::string index : {"l3", "katz"}) {
    const std::string all = folder.kith("predict grid --top 300 --index " + index).out;
    const std::vector<Row> rows = rows_of(all);
    const auto nodes = [](const Row& row) {
      return std::pair(std::stoi(row.at("source")), std::stoi(row.at("target")));
    };
    std::size_t ties = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
      if (std::stod(rows[i].at("score")) != near(std::stod(rows[i - 1].at("score"))).scale(0)) continue;
      ++ties;
      CHECK(nodes(rows[i - 1]) < nodes(rows[i]));
    }
    CHECK(ties > 20);
    for (const std::size_t top : {1, 3, 11}) {
      const std::string first = folder.kith(fmt::format("predict grid --top {} --index {}", top, index)).out;
      CHECK(rows_of(first).size() == top);
      CHECK(all.starts_with(first));
    }
  }
}

TEST_CASE("rows that --where left out of the network are counted, and can be kept out of the list") {
  const Folder folder;
  folder.write("net.csv", "user,film,rating\n1,1,5\n1,2,5\n1,3,5\n2,1,4\n2,2,1\n3,9,1\n");
  folder.write("films.csv", "film,title\n1,Up\n2,Jaws\n3,Heat\n");
  const std::string command = "predict net.csv --bipartite --where 'rating>=4' --names films.csv --index l3";
  const Finished run = folder.kith(command);
  CHECK(run.out == Has{"2,Jaws"});
  CHECK(run.err ==
        Has{"1 of these rows are pairs that the file has, in rows that --where leaves out; `--exclude-filtered`"});
  const Finished narrowed = folder.kith(command + " --exclude-filtered");
  CHECK(rows_of(narrowed.out).size() == 1);
  CHECK(narrowed.out == Has{"2,Heat"});
}
