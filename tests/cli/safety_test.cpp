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
  for (const auto& refused : {std::pair{"run e.yaml --out mine", "holds files that Kith did not make"},
                              {"split e.yaml --out mine", "holds files that Kith did not make"},
                              {"run e.yaml --out mine/results.csv", "is a file, and not a folder"},
                              {"generate ws --out mine/results.csv", "exists; name another file"}}) {
    const Finished run = folder.kith(refused.first);
    CHECK(run.status == 2);
    CHECK(run.err == Has{refused.second});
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
  CHECK(run.out.starts_with("130\n"));
  CHECK(run.out == Has{"kith: interrupted"});
  CHECK(folder.shell("find . -type f ! -name .kith-cells | sort").out == "./e.yaml\n./net\n");
}

TEST_CASE("no library is loaded from the current folder") {
  const Folder folder;
  for (const char* const name : {"libstdc++.so.6", "libc.so.6", "libxxhash.so.0"}) folder.write(name, "not a library");
  CHECK(folder.kith("--version").status == 0);
}

TEST_CASE("an experiment of the same name, from another file and on other data, leaves the results alone") {
  const Folder folder;
  folder.write("project/net", "a b\nb c\nc a\nc d\n");
  folder.write("other/net", "x y\ny z\nz x\nz w\n");
  for (const char* const file : {"project/e.yaml", "other/e.yaml", "project/copy/e.yaml"})
    folder.write(file, "datasets: [net]\nsplit: {folds: 2}\nindices: [ra]\nreport: false");
  REQUIRE(folder.kith("run project/e.yaml --out project/out").status == 0);
  const Finished other = folder.kith("run other/e.yaml --out project/out");
  CHECK(other.status == 2);
  CHECK(other.err == Has{"project/e.yaml, which has the same name and other datasets"});
  CHECK(folder.shell("mv project moved && echo d e >>moved/net && kith run moved/e.yaml --out moved/out").status == 0);
  CHECK(folder.shell("cp moved/net moved/copy && kith run moved/copy/e.yaml --out moved/out").status == 0);
  CHECK(
      folder.shell(R"(sed -i 's/"source"/"x"/' moved/out/run.json && kith run other/e.yaml --out moved/out)").status ==
      0);
}

TEST_CASE("not even --force replaces an input, and a file that it does replace keeps its permissions") {
  const Folder folder;
  REQUIRE(folder.shell("kith generate ws >net && ln net link && echo 0 500 >pairs && kith split net --test 0.1 --out s")
              .status == 0);
  folder.write("e.yaml", "datasets: [net]");
  const std::string files = folder.shell("cat net pairs s/net/*").out;
  for (const char* const command : {"predict net --out net", "predict net --out link", "predict - --out net <net",
                                    "stats e.yaml --out net", "predict net --exclude pairs --out pairs",
                                    "score net pairs --index cn --out ./pairs", "split s/net/1.train --out s"}) {
    CHECK(folder.kith(command + std::string(" --force")).err == Has{"is an input of this command"});
  }
  CHECK(folder.shell("cat net pairs s/net/*").out == files);
  CHECK(folder.shell("chmod 600 pairs && kith predict net --index cn --out pairs --force && stat -c %a pairs").out ==
        "600\n");
}

TEST_CASE("split fails if it can write no split") {
  const Folder folder;
  folder.write("net", "a b 7\nb c 7\n");
  const Finished run = folder.kith("split net --time 3 --test 0.5 --out s");
  CHECK(run.status == 2);
  CHECK(run.err == Has{"no split could be made"});
  folder.write("net", "a b 1700000000000000001\nb c 1700000000000000002\nc a 1700000000000000003\n");
  CHECK(folder.shell("kith split net --time 3 --test 0.3 --out s && cat s/net/1.test").out == "source,target\na,c\n");
}

TEST_CASE("Ctrl-C ends even a plugin that never asks whether to stop") {
  const Folder folder;
  folder.write("net", "a b\nb c\nc d\n");
  const Finished run = folder.shell(
      "mkdir ../p && cp \"$FIXTURES/libkith_faulty.so\" ../p/libkith_deaf.so; KITH_PLUGIN_PATH=../p kith predict net "
      "--index deaf --out list 2>../log & "
      "for i in $(seq 600); do grep -q edges ../log && break; sleep 0.05; done; sleep 0.3; kill -INT $!; wait $!; echo "
      "$?; cat ../log");
  CHECK(run.out.starts_with("130\n"));
  CHECK(run.out == Has{"kith: interrupted"});
  CHECK(folder.files() == "net");
}

TEST_CASE("a name cannot steer the terminal") {
  const Folder folder;
  folder.write("net", "a\xC2\x9Bz b\nb c\xE2\x80\xAEz\n");  // NOLINT(misc-misleading-bidirectional)
  CHECK(folder.kith("predict net --index cn --as table").out == Has{R"(a\u009bz  c\u202ez)"});
  CHECK(folder.kith("predict net --index cn").out == Has{"a\xC2\x9Bz,"});
}
