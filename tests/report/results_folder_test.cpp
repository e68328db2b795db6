// fixtures/results-0.1.0 was written by the released Kith. Its page, figures, LaTeX and cache are left out, and the
// paths of its plugins are made relative. It is never written again: every later Kith must open it whole.
#include <kith/report/report.hpp>
#include <kith/results/tables.hpp>

#include "support/folder.hpp"
#include "support/networks.hpp"

using namespace kith::test;

namespace {

void copy_released(const Folder& folder, const std::string& name) {
  std::filesystem::copy(KITH_SOURCE "/tests/fixtures/results-0.1.0", folder / name,
                        std::filesystem::copy_options::recursive);
}

// Reads a folder and writes its tables again, which must change no byte. Returns their rows.
kith::RowCounts rewritten(const Folder& folder, const std::string& name) {
  kith::FolderWriter writer(folder / "again");
  kith::RowCounts rows = kith::write_tables(kith::read_results(folder / name), writer, {});
  writer.commit();
  for (const auto& table : rows) CHECK(folder.read("again/" + table.first) == folder.read(name + "/" + table.first));
  return rows;
}

}  // namespace

TEST_CASE("every value of a released results folder comes through the reader") {
  const Folder folder;
  copy_released(folder, "released");
  const kith::RowCounts rows{
      {"results.csv", 32}, {"summary.csv", 16}, {"tuned.csv", 24}, {"networks.csv", 2}, {"curves.csv", 212}};
  CHECK((rewritten(folder, "released") == rows));
  const kith::Results results = kith::read_results(folder / "released");
  CHECK(results.version == "0.1.0");
  CHECK(results.cells == 24);
  CHECK(results.protocol.split.folds == 2);
  CHECK(results.protocol.negatives.value().count == 200);
  CHECK(results.entries.at(1).values.at("k") == std::vector<std::string>{"2", "3"});
}

TEST_CASE("a released results folder gives the released report's values") {
  const Folder folder;
  copy_released(folder, "released");
  copy_released(folder, "out");
  REQUIRE(folder.shell("rm -r out/tables out/comparisons.csv && kith report out").status == 0);
  for (const std::string table :
       {"auc", "auc-parameters", "precision-100", "precision-100-parameters", "networks", "time"}) {
    const std::string released = folder.read("released/tables/" + table + ".md");
    REQUIRE(released == Has{"rewire=0.5"});
    CHECK(folder.read("out/tables/" + table + ".md") == Has{released.substr(0, released.find("\n\n"))});
  }
  CHECK(folder.rows("out/comparisons.csv").size() == 4);
  CHECK(folder.read("out/comparisons.csv") == folder.read("released/comparisons.csv"));
  CHECK(folder.read("out/report.html") == Has{"katz diverges: beta must be below 0.2201"});
  CHECK(folder.files("out/figures") ==
        "auc-against-rewire.svg lpk-auc-against-k.svg lpk-precision-100-against-k.svg precision-100-against-rewire.svg "
        "precision-recall.svg roc.svg time.svg");
}

TEST_CASE("the results of a run, and those read from its folder, are the same") {
  const Folder folder;
  const std::string yaml =
      "datasets: [{generator: {ws: {nodes: 60, rewire: [0.1, 0.5]}}}]\nsplit: {folds: 3}\n"
      "indices: [hem k=2, hem k=3, {lpk: {k: [2, 4]}, label: 'L{k}'}, {katz: {beta: [0.01, 0.9]}}]\n";
  const auto overview = [](const kith::Results& results) {
    std::string text;
    kith::write_overview(results, [&](std::string_view piece) { text += piece; });
    for (const kith::Label& label : results.labels) text += label.name + "\n";
    return text;
  };
  for (const char* const tune : {"", "tune: auc"}) {
    const kith::Experiment experiment = kith::load_experiment(folder.write("e.yaml", yaml + tune), catalogue());
    const kith::Results results = kith::run_experiment(experiment, {});
    kith::write_results_folder(experiment, results, {}, folder / "out");
    CHECK(overview(results) == Has{"\nhem k=2\nhem k=3\nL2\nL4\nkatz\n"});
    CHECK(overview(kith::read_results(folder / "out")) == overview(results));
    CHECK(rewritten(folder, "out").at("results.csv") == 2 * 3 * 6 * 2);
  }
}
