#include <kith/runtime/catalogue.hpp>

#include "support/folder.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// "lopsided symmetry" gives "FAILED: the pair...".
std::map<std::string, std::string> verdicts_in(const Finished& finished) {
  std::map<std::string, std::string> verdicts;
  for (Row& row : rows_of(finished.out))
    verdicts[row["plugin"] + " " + row["check"]] = row["result"] + ": " + row["detail"];
  return verdicts;
}

}  // namespace

TEST_CASE("every bundled plugin passes the checks, and none is skipped for lack of a value" * slow()) {
  const Finished finished =
      Folder().kith("plugin check --timeout 120 " + (installed_folder() / "plugins/*.so").string());
  std::size_t timed = 0;
  for (Row& row : rows_of(finished.out)) {
    const bool does_not_apply = row["result"] == "skipped" && row["detail"] != Has{"gave no value"};
    CHECK_MESSAGE((row["result"] == "ok" || does_not_apply), row["plugin"], " ", row["check"], ": ", row["detail"]);
    timed += row["check"] == "speed" && row["result"] == "ok" ? 1 : 0;
  }
  CHECK(timed > 50);
  CHECK(finished.status == 0);
}

TEST_CASE("a check that does not apply is skipped, with the reason, and is not counted as passed" * slow()) {
  const auto check = [](const std::string& name) {
    return Folder().kith("plugin check " + (installed_folder() / "plugins" / ("libkith_" + name + ".so")).string());
  };
  const Finished cra = check("cra");
  CHECK(cra.status == 0);
  CHECK(verdicts_in(cra)["cra ranges"] == "skipped: it has no parameters");
  CHECK(verdicts_in(cra)["cra distance"] == "ok: ");
  CHECK(cra.err == "9 checks passed, and 1 was skipped\n");
  CHECK(verdicts_in(check("random"))["random renaming"] == "skipped: it is declared stochastic");
  CHECK(check("hem").err == "all 10 checks passed\n");
}

TEST_CASE("each broken plugin fails its check, and its crash or hang fails nothing else") {
  const Finished finished = Folder().kith("plugin check --timeout 3 " KITH_FIXTURES "/libkith_broken.so " KITH_FIXTURES
                                          "/libkith_wrong_abi.so");
  CHECK(finished.status == 1);
  std::map<std::string, std::string> verdicts = verdicts_in(finished);
  std::map<std::string, std::string> findings = verdicts;
  std::erase_if(findings, [](const auto& entry) { return !entry.second.starts_with("FAILED"); });
  CHECK(findings["lopsided symmetry"] == Has{"the other way round"});
  CHECK(findings["dividing finite"] == Has{"as infinite"});
  CHECK(findings["threaded threads"] == Has{"1 thread and 3"});
  CHECK(findings["numbered renaming"] == Has{"declare it stochastic"});
  CHECK(findings["two_faced forms"] == Has{"by score_rows"});
  CHECK(findings["forgetful forms"] == Has{"at a point alone"});
  CHECK(findings["impostor forms"] == Has{"and its stand-ins"});
  CHECK(findings["farsighted distance"] == Has{"beyond the declared distance of 2"});
  CHECK(findings["crashing degenerate"] == Has{"on a graph with no node: crashes with SIGABRT"});
  CHECK(findings["hanging degenerate"] == Has{"still runs after 3 s; mend the endless loop, or raise --timeout"});
  CHECK(findings["brittle ranges"] == Has{"with scale=0"});
  CHECK(findings["quitting finite"] == Has{"ends the process"});
  CHECK(findings["chatty finite"] == Has{"prints to standard output"});
  CHECK(findings["one_weight symmetry"] == Has{"with weight=1"});
  CHECK(findings["deep top"] == Has{"beyond its cut-off"});
  CHECK(findings["odds degenerate"] == Has{"a perfect ranking"});
  CHECK(findings["restless threads"] == Has{"one seed gives different networks"});
  CHECK(findings["wrong_abi loading"] == Has{"rebuild it"});
  CHECK(verdicts["farsighted symmetry"] == "ok: ");
  CHECK(verdicts["crashing finite"] == "ok: ");
  CHECK(verdicts["lopsided distance"] == Has{"skipped: it declares no distance"});
  CHECK(verdicts["threaded forms"] == Has{"skipped: it has no rows, twins or sweep"});
  for (const std::string check : {"finite", "symmetry", "threads", "renaming", "forms", "distance", "speed"})
    CHECK_MESSAGE(verdicts["declining " + check] == Has{"skipped: it gave no value"}, check);
  for (const std::string check : {"finite", "threads", "speed"})
    CHECK_MESSAGE(verdicts["valueless " + check] == Has{"skipped: it gave no value"}, check);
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
  CHECK(folder.kith("plugin check mine/mine.cpp").err == Has{"would never be found"});
  CHECK(folder.kith("plugin check libkith_mine.so").err == Has{"is no file"});
}

TEST_CASE("completion and the manual know the commands, options and indices") {
  const Folder folder;
  CHECK(folder.kith("complete -- pre").out == "predict\n");
  CHECK(folder.kith("complete -- plugin ''").out == "new\ncheck\n");
  CHECK(folder.kith("complete -- predict x --per").out == "--per-node\n");
  CHECK(folder.kith("complete -- predict x --index jac").out == "jaccard\n");
  CHECK(folder.kith("complete -- plugin new --kind g").out == "generator\n");
  CHECK(folder.kith("complete -- stats --format paj").out == "pajek\n");
  CHECK(folder.kith("complete -- predict '' && echo nothing").out == "nothing\n");
  const std::string manual = folder.kith("manual").out;
  for (const char* const part : {"kith plugin check LIBRARY", "counts as hung", "kith list hem", "two kinds of node"})
    CHECK(manual == Has{part});
}
