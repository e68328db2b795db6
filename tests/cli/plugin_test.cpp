#include <kith/runtime/catalogue.hpp>

#include "support/folder.hpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("every bundled plugin passes the checks") {
  const Finished finished =
      Folder().kith("plugin check --timeout 120 " + (installed_folder() / "plugins/*.so").string());
  std::size_t timed = 0;
  for (Row& row : rows_of(finished.out)) {
    CHECK_MESSAGE(row["result"] == "ok", row["plugin"], " ", row["check"], ": ", row["detail"]);
    timed += row["check"] == "speed" ? 1 : 0;
  }
  CHECK(timed > 50);
  CHECK(finished.status == 0);
}

TEST_CASE("each broken plugin fails its check, and its crash or hang is only a finding") {
  const Finished finished = Folder().kith("plugin check --timeout 3 " KITH_FIXTURES "/libkith_broken.so " KITH_FIXTURES
                                          "/libkith_wrong_abi.so");
  CHECK(finished.status == 1);
  std::map<std::string, std::string> findings;
  for (Row& row : rows_of(finished.out)) {
    if (row["result"] != "ok") findings[row["plugin"] + " " + row["check"]] = row["detail"];
  }
  CHECK(findings["lopsided symmetry"] == Has{"the other way round"});
  CHECK(findings["dividing finite"] == Has{"as infinite"});
  CHECK(findings["threaded threads"] == Has{"1 thread and 3"});
  CHECK(findings["numbered renaming"] == Has{"declare it stochastic"});
  CHECK(findings["two_faced forms"] == Has{"by score_rows"});
  CHECK(findings["forgetful forms"] == Has{"at a point alone"});
  CHECK(findings["impostor forms"] == Has{"and its stand-ins"});
  CHECK(findings["farsighted distance"] == Has{"beyond the declared distance of 2"});
  CHECK(findings["crashing degenerate"] == Has{"on a graph with no node: crashes with SIGABRT"});
  CHECK(findings["hanging degenerate"] == Has{"still runs after 3 s"});
  CHECK(findings["brittle ranges"] == Has{"with scale=0"});
  CHECK(findings["quitting finite"] == Has{"ends the process"});
  CHECK(findings["chatty finite"] == Has{"prints to standard output"});
  CHECK(findings["odds degenerate"] == Has{"a perfect ranking"});
  CHECK(findings["restless threads"] == Has{"one seed gives different networks"});
  CHECK(findings["wrong_abi loading"] == Has{"rebuild it"});
  CHECK(findings["lopsided distance"].empty());
  CHECK(findings["farsighted symmetry"].empty());
}

TEST_CASE("a new plugin takes no name and no folder that is in use") {
  const Folder folder;
  CHECK(folder.kith("plugin new mine --kind Metric").status == 0);
  CHECK(folder.files() == "mine/CMakeLists.txt mine/README.md mine/experiment.yaml mine/mine.cpp");
  CHECK(folder.read("mine/mine.cpp") == Has{".name = \"mine\""});
  CHECK(folder.kith("plugin new mine").err == Has{"mine exists"});
  CHECK(folder.read("mine/mine.cpp") == Has{"measure"});
  CHECK(folder.kith("plugin new ra").err == Has{"is taken by"});
  CHECK(folder.kith("plugin new My-Index").err == Has{"lower-case letters"});
  CHECK(folder.kith("plugin nwe x").err == Has{"did you mean 'new'?"});
  CHECK(folder.kith("plugin check mine/mine.cpp").err == Has{"libkith_NAME.so"});
}

TEST_CASE("completion and the manual know the commands, options and indices") {
  const Folder folder;
  CHECK(folder.kith("complete -- pre").out == "predict\n");
  CHECK(folder.kith("complete -- plugin ''").out == "new\ncheck\n");
  CHECK(folder.kith("complete -- predict x --per").out == "--per-node\n");
  CHECK(folder.kith("complete -- predict x --index jac").out == "jaccard\n");
  CHECK(folder.kith("complete -- plugin new --kind g").out == "generator\n");
  CHECK(folder.kith("complete -- predict ''").out.empty());
  CHECK(folder.kith("manual").out == Has{"kith plugin check LIBRARY"});
}
