#include <fmt/format.h>
#include <unistd.h>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

// On this machine alone, through shared memory and the loopback. Open MPI leaks.
std::string on_ranks(int ranks, const std::string& arguments) {
  return fmt::format(
      "ASAN_OPTIONS=detect_leaks=0 KITH_PLUGIN_PATH=\"$FIXTURES\" mpirun {} --oversubscribe --host localhost -n {} "
      "--timeout 120 --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo "
      "--mca odls_base_sigkill_timeout 0 kith-mpi {}",
      geteuid() == 0 ? "--allow-run-as-root" : "", ranks, arguments);
}

}  // namespace

TEST_CASE("any number of ranks gives the bytes of one process") {
  const Folder folder;
  const std::string indices =
      "plugins: [faulty]\nindices: [ra, katz, moody mood=nan, {dhin: {t: [2, 3], beta: [0.1, 0.9]}, stages: [t, "
      "beta]}]\n"
      "datasets: [{generator: {ba: {nodes: 200}}}]\n";
  const std::map<int, std::string> plans{
      {1, "split: {folds: 2}\ntune: auc"},
      {2, "split: {folds: 9}\ntune: auc\nnegatives: {sample: 500}"},
      {3, "split: {folds: 4}\ntune: {metric: each, using: test}"},
      {4, "split: {method: per_node}\nmetrics: [recall@5/node, mrr/edge]\ntune: mrr/edge"}};
  for (const auto& [ranks, plan] : plans) {
    folder.write("e.yaml", indices + plan);
    const Finished alone = folder.kith("run e.yaml --out alone --plugins \"$FIXTURES\"");
    const Finished spread = folder.shell(on_ranks(ranks, "run e.yaml --out out"));
    CHECK_MESSAGE(spread.status == 1, spread.err);
    CHECK(alone.out == Has{",dhin,"});
    CHECK(spread.out == alone.out);
    CHECK(folder.tables("out") == folder.tables("alone"));
  }
}

TEST_CASE("ranks predict what one process does") {
  const Folder folder;
  REQUIRE(folder.kith("generate 'ba nodes=300' --out net.csv").status == 0);
  const std::string overall = folder.kith("predict net.csv --top 20 --explain").out;
  const Finished spread = folder.shell(on_ranks(2, "predict net.csv --top 20 --explain"));
  CHECK_MESSAGE(spread.status == 0, spread.err);
  CHECK(rows_of(overall).size() == 20);
  CHECK(spread.out == overall);
  CHECK(folder.shell(on_ranks(3, "predict net.csv --index hem --per-node 3 --out top.csv")).status == 0);
  CHECK(folder.rows("top.csv").size() == 900);
  CHECK(folder.read("top.csv") == folder.kith("predict net.csv --index hem --per-node 3").out);
}

TEST_CASE("an error on one rank ends the job") {
  const Folder folder;
  folder.write("e.yaml", "datasets: [{generator: ws}]\nindices: [ra]");
  folder.write("taken/notes", "mine");
  const Finished refused = folder.shell(on_ranks(2, "run e.yaml --out taken"));
  CHECK(refused.status == 2);
  CHECK(refused.err == Has{"kith-mpi: taken holds files"});
}

TEST_CASE("a run resumes after a lost rank") {
  const Folder folder;
  const std::string start = "datasets: [{generator: {ws: {nodes: 300}}}]\nplugins: [faulty]\nsplit: {folds: 2}\n";
  folder.write("e.yaml", start + "indices: [moody mood=slow, ra]");
  // While one rank is held by the slow cell, the other finishes `ra`.
  const Finished lost =
      folder.shell(on_ranks(2, "run e.yaml --out out & ") +
                   "for i in $(seq 3000); do grep -qs auc out/.kith-cells* && break; sleep 0.02; done; "
                   "kill -9 $(cat /proc/$!/task/*/children | cut -d' ' -f2); wait $!");
  CHECK(lost.status == 137);
  folder.write("e.yaml", start + "indices: [ra]");
  CHECK(folder.shell(on_ranks(2, "run e.yaml --out out")).err == Has{"reused 1 cell and computed 1 cell"});
  folder.kith("run e.yaml --out alone --plugins \"$FIXTURES\"");
  CHECK(folder.tables("out") == folder.tables("alone"));
}
