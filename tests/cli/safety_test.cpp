// Nothing is lost: outputs appear whole or not at all, and never over what is someone else's.
#include "support/folder.hpp"

using namespace kith::test;

namespace {

constexpr const char* quick = "datasets: [{generator: {ws: {nodes: 100}}}]\nindices: [{lw: {k: [2, 3, 4]}}]\n";

}  // namespace

TEST_CASE("a folder belongs to one experiment") {
  const Folder folder;
  folder.write("a.yaml", std::string(quick) + "tune: auc");
  folder.write("b.yaml", std::string(quick) + "report: false");
  REQUIRE(folder.kith("run a.yaml --out out").status == 0);
  folder.write("out/notes.txt", "mine");
  const std::string before = folder.read("out/run.json");
  const Finished other = folder.kith("run b.yaml --out out");
  CHECK(other.status == 2);
  CHECK(other.err == Has{"belongs to the experiment 'a'"});
  CHECK(folder.read("out/run.json") == before);
  CHECK(folder.kith("run a.yaml --out out").status == 0);
  CHECK(folder.kith("run b.yaml --out out --force").status == 0);
  CHECK(folder.files("out") == ".kith-cells notes.txt results.csv run.json summary.csv");
}

TEST_CASE("a folder or a file that Kith did not make is left alone") {
  const Folder folder;
  folder.write("e.yaml", quick);
  folder.write("mine/results.csv", "precious");
  for (const char* const command : {"run e.yaml --out mine", "split e.yaml --out mine",
                                    "run e.yaml --out mine/results.csv", "generate ws --out mine/results.csv"}) {
    CHECK(folder.kith(command).status == 2);
  }
  CHECK(folder.files("mine") == "results.csv");
  CHECK(folder.read("mine/results.csv") == "precious");
}

TEST_CASE("a write that fails keeps the earlier results whole") {
  const Folder folder;
  folder.write("e.yaml", std::string(quick) + "split: {folds: 100}");
  REQUIRE(folder.kith("run e.yaml --out out").status == 0);
  const std::string before = folder.read("out/run.json") + folder.read("out/results.csv");
  const std::string files = folder.files("out");
  const Finished cramped = folder.shell("ulimit -f 16 && kith run e.yaml --out out");
  CHECK(cramped.status == 1);
  CHECK(cramped.err == Has{"cannot write out/results.csv"});
  CHECK(folder.files("out") == files);
  CHECK(folder.read("out/run.json") + folder.read("out/results.csv") == before);
}

TEST_CASE("a full disk is reported, and a closed pipe is not") {
  const Folder folder;
  const Finished full = folder.kith("generate ws >/dev/full");
  CHECK(full.status == 1);
  CHECK(full.err == Has{"No space left on device; free some space"});
  const Finished piped = folder.kith("generate 'ws nodes=100000' | head -n 1");
  CHECK(piped.out == "source,target\n");
  CHECK(piped.err.empty());
}

TEST_CASE("Ctrl-C stops a run with a message, and leaves no result") {
  const Folder folder;
  folder.write("net", "a b\nb c\nc d\n");
  folder.write("e.yaml", "datasets: [net, {generator: ws}]\nplugins: [faulty]\nindices: [moody mood=slow]");
  // The note on `net` shows that the run has begun.
  const Finished run = folder.shell(
      "kith run e.yaml --plugins \"$FIXTURES\" 2>../log & "
      "for i in $(seq 600); do grep -q edges ../log && break; sleep 0.05; done; kill -INT $!; wait $!; echo $?; cat "
      "../log");
  CHECK(run.out == Has{"130\n"});
  CHECK(run.out == Has{"kith: interrupted"});
  CHECK(folder.shell("find . -type f ! -name .kith-cells | sort").out == "./e.yaml\n./net\n");
}

TEST_CASE("no library is loaded from the current folder") {
  const Folder folder;
  for (const char* const name : {"libstdc++.so.6", "libc.so.6", "libxxhash.so.0"}) folder.write(name, "not a library");
  CHECK(folder.kith("--version").status == 0);
}
