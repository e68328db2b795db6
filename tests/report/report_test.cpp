#include <kith/kernels/pair_formula.hpp>
#include <kith/plugin.hpp>
#include <kith/report/report.hpp>

#include <unistd.h>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

std::string on_small_worlds(const std::string& rest, const std::string& rewire = "0.1") {
  return "datasets: [{name: w, generator: {ws: {nodes: 120, neighbours: 6, rewire: " + rewire +
         "}}}]\nsplit: {folds: 5}\nmetrics: [auc]\n" + rest;
}

struct Constant {
  static constexpr kith::About about{.name = "learner", .summary = "reports what it learnt"};
  static double score(kith::Graph /*graph*/, kith::Node /*x*/, kith::Node /*y*/) { return 1; }
};

struct Learner : kith::PairFormula<Constant> {
  using PairFormula::PairFormula;
  std::span<const kith_diagnostic> diagnostics(unsigned /*point*/) const { return shares; }
  std::array<kith_diagnostic, 2> shares{{{"<minor>", 0.25}, {"major", 0.75}}};
};

}  // namespace

TEST_CASE("the answer claims what the tests support, and no more") {
  const Folder folder;
  const auto page = [&](const std::string& yaml) {
    folder.run(yaml);
    return folder.read("out/report.html");
  };
  CHECK(page(on_small_worlds("indices: [pa, random, ra]")) ==
        Has{"s edges, ra is significantly ahead of random and pa."});
  CHECK(folder.read("out/report.html") == Has{"not that it would hold on another network of the same kind"});
  const Row versus_pa = folder.rows("out/comparisons.csv").at(0);
  const std::vector<Row> means = folder.rows("out/summary.csv");
  CHECK(std::stod(versus_pa.at("difference")) == near(std::stod(means[2].at("mean")) - std::stod(means[0].at("mean"))));
  CHECK(std::stod(versus_pa.at("p_holm")) / std::stod(versus_pa.at("p")) == near(3));
  CHECK(page(on_small_worlds("indices: [pa, ra]\ncompare: PA")) == Has{"pa is significantly behind ra."});
  CHECK(page(on_small_worlds("indices: [jaccard, sorensen]")) == Has{"jaccard and sorensen share the highest auc"});
  CHECK(folder.read("out/report.html") == Has{"not significantly different from sorensen"});
  CHECK(page("datasets: [{generator: ws}]\nsplit: holdout\nindices: [pa, ra]") == Has{"Not tested: one split"});
}

TEST_CASE("a method that ranks nothing wins nothing") {
  const Folder folder;
  // Here ties alone give ra more recall than pa has.
  folder.shell("for u in $(seq 40); do for f in 1 2 3 4; do echo u$u f$(((u * f * 7 + f) % 60)); done; done >net");
  const std::string yaml = "datasets: [{path: net, bipartite: true}]\nmetrics: [recall@1]\nsplit: {folds: 4}\n";
  const std::vector<Row> rows = folder.run(yaml + "indices: [ra, pa]");
  CHECK(rows.at(0).at("reason") == "ranks no test edge above a non-edge");
  const std::vector<Row> means = folder.rows("out/summary.csv");
  REQUIRE(std::stod(means.at(0).at("mean")) > std::stod(means.at(1).at("mean")));
  CHECK(folder.read("out/report.html") == Has{"pa has the highest recall@1"});
  CHECK(folder.read("out/tables/recall-1.md") == Has{"(ranks nothing)"});
  CHECK(folder.kith("run experiment.yaml --out out --as table").out == Has{"(ranks nothing)\npa "});
  folder.run(yaml + "indices: [ra, cn]");
  CHECK(folder.read("out/report.html") == Has{"No method has a value for recall@1 that comes from more than ties"});
}

TEST_CASE("a significant difference that four decimals hide is shown") {
  const Folder folder;
  folder.run(on_small_worlds("indices: [ra, pa]"));
  folder.shell(
      R"(awk -F, -v OFS=, 'NR > 1 { $8 = $4 == "ra" ? "0.633903" $3 : "0.633901" } 1' out/results.csv >new && mv new out/results.csv && kith report out)");
  CHECK(folder.read("out/tables/auc.md") == Has{"(by 2.3e-06) ↓"});
  CHECK(folder.read("out/report.html") == Has{"It differs from pa by only 2.3e-06."});
}

TEST_CASE("a point picked on the test edges is labelled, and one tuned on validation edges is not") {
  const Folder folder;
  const std::string yaml = on_small_worlds("indices: [ra, {lpk: {k: [2, 4]}}]\n");
  folder.run(yaml);
  CHECK(folder.read("out/report.html") == Has{"the parameters of lpk were picked on the test edges"});
  CHECK(folder.read("out/tables/auc.md") == Has{"| lpk † |"});
  folder.run(yaml + "tune: auc");
  CHECK(folder.read("out/report.html") == Has{"as chosen most often on validation edges"});
  CHECK(folder.read("out/report.html") != Has{"†"});
}

TEST_CASE("skipped cells are explained, and left out of the ranks") {
  const Folder folder;
  folder.run(on_small_worlds("indices: [ra, pa, hem k=2, hem k=3, katz beta=0.9]", "[0, 0.1, 0.2, 0.3, 0.4]"));
  CHECK(folder.read("out/report.html") == Has{"katz diverges"});
  CHECK(folder.read("out/tables/auc.md") == Has{"| katz | skipped |"});
  CHECK(folder.read("out/tables/auc.md") == Has{"| hem k=3 | "});
  CHECK(folder.read("out/figures/auc-ranks.svg") == Has{"for lack of a value on some split: katz."});
}

TEST_CASE("kith report gives the run's own files, on any threads and after a spreadsheet") {
  const Folder folder;
  const std::string yaml = on_small_worlds("indices: [ra, {hem: {k: [2, 3]}, label: =h}]\ntune: auc", "[0.1, 0.5]");
  folder.run(yaml, "--threads 1");
  REQUIRE(folder.shell("mv out one").status == 0);
  folder.run(yaml, "--threads 3");
  CHECK(folder.shell("for f in one/*.csv; do cmp $f out/${f#one/} || exit; done").status == 0);
  CHECK(folder
            .shell("cp -r out again && rm -r again/tables again/figures again/report.html && kith report again && diff "
                   "-r out again")
            .status == 0);
  CHECK(
      folder
          .shell(
              R"(rm -r again/tables again/figures && sed -i 's/,/;/g; s/;0\./;0,/g; s/$/\r/' again/*.csv && kith report again && diff -r -x '*.csv' out again)")
          .status == 0);
}

TEST_CASE("report: false writes no report, and one can be made later") {
  const Folder folder;
  const std::string yaml = on_small_worlds("indices: [ra, pa]\n");
  folder.run(yaml);
  const std::string table = folder.read("out/tables/auc.tex");
  REQUIRE(table == Has{"\\toprule"});
  folder.run(yaml + "report: false");
  CHECK(folder.files("out") == ".kith-cells results.csv run.json summary.csv");
  CHECK_FALSE(std::filesystem::exists(folder / "out/tables"));
  folder.write("out/report.html", "mine");
  folder.write("out/curves.csv", "mine too");
  CHECK(folder.kith("report out").err == Has{"out/report.html was not made by Kith"});
  CHECK(folder.read("out/tables/auc.tex") == table);
  folder.write("experiment.yaml", yaml);
  CHECK(folder.kith("run experiment.yaml --out out").err == Has{"out/curves.csv was not made by Kith"});
  CHECK(folder.read("out/report.html") + folder.read("out/curves.csv") == "minemine too");
}

TEST_CASE("a figure that was asked for is drawn, and goes with the next run") {
  const Folder folder;
  const std::string yaml = on_small_worlds("indices: [{hem: {k: [2, 3], alpha: [0, 1]}}]\n", "[0.1, 0.5]");
  folder.run(yaml + "figures: {x: rewire, panels: k, name: ../Mine}");
  CHECK(folder.read("out/figures/mine.svg") == Has{">w k=3</text>"});
  folder.write("out/figures/own.svg", "own");
  folder.run(yaml);
  CHECK(folder.files("out/figures") ==
        "auc-against-rewire.svg hem-auc-against-alpha-and-k.svg own.svg precision-recall.svg roc.svg time.svg");
}

TEST_CASE("bad keys and damaged folders are refused, with the place") {
  const Folder folder;
  for (const auto& [keys, message] :
       std::map<std::string, std::string>{{"compare: hen", "e.yaml:5: `compare` needs the label of one of `indices`"},
                                          {"figures: [{x: alpha}]", "'alpha' is not swept"},
                                          {"figures: [{x: k, y: ap}]", "'ap' is not among `metrics`"},
                                          {"figures: [{x: k, panels: k}]", "are the same"}}) {
    folder.write("e.yaml", on_small_worlds("indices: [{hem: {k: [2, 3]}}]\n" + keys));
    CHECK(folder.kith("run e.yaml").err == Has{message});
  }
  folder.run(on_small_worlds("indices: [ra]"));
  for (const auto& [damage, message] : std::map<std::string, std::string>{
           {"rm run.json", "is no results folder"},
           {"truncate -s 99 run.json", "cannot use bad/run.json"},
           {"sed -i '3s/,0[.]/,x/' results.csv", "results.csv:3: the value 'x"},
           {"sed -i 2p results.csv", "results.csv:3: an earlier row"},
           {"sed -i 2s/^w/W/ results.csv", "'W' is not among the datasets"},
           {"sed -i '$d' results.csv", "results.csv has 4 rows, and the run wrote 5"},
           {"sed -i '$d' curves.csv", "curves.csv has 52 rows"},
           {R"(sed -i '$d' results.csv && sed -i 's/"rows"/"x"/' run.json)", "results.csv lacks some of the values"},
           {"sed -i 1d curves.csv", "has no header"}}) {
    const Finished refused =
        folder.shell("rm -rf bad && cp -r out bad && (cd bad && " + damage + ") && kith report bad");
    CHECK(refused.status == 2);
    CHECK(refused.err == Has{message});
  }
}

TEST_CASE("names stay text in every format") {
  const Folder folder;
  folder.run(on_small_worlds(R"(indices: [{ra: {}, label: '<b>&\x_%|$ é网'}])"));
  for (const char* const file : {"out/report.html", "out/figures/roc.svg"}) {
    CHECK(folder.read(file) == Has{"&#60;b&#62;&#38;"});
    CHECK(folder.read(file) != Has{"<b>"});
  }
  CHECK(folder.read("out/tables/auc.md") == Has{R"(| \<b\>\&\\x\_%\|\$ é网 |)"});
  CHECK(folder.read("out/tables/auc.tex") ==
        Has{R"($<$b$>$\&$\backslash$x\_\%$|$\$ é\ifdefined\Umathchar 网\else(U+7F51)\fi{} &)"});
}

TEST_CASE("an embedder's index shows which features mattered") {
  const Folder folder;
  kith::Catalogue catalogue;
  catalogue.add(kith::library_of<Learner>());
  const kith::Experiment experiment =
      kith::load_experiment(folder.write("e.yaml", on_small_worlds("indices: [learner, ra]")), catalogue);
  kith::write_results_with_report(experiment, kith::run_experiment(experiment, {}), {}, folder / "out");
  CHECK(folder.rows("out/diagnostics.csv").size() == 5 * 2);
  CHECK(folder.read("out/diagnostics.csv") == Has{"\nw,,5,learner,learner,,major,0.75\n"});
  const std::string figure = folder.read("out/figures/learner-diagnostics.svg");
  CHECK(figure == Has{">&#60;minor&#62;<"});
  CHECK(figure.find(">0.750<") < figure.find("minor"));
}

// The page's own policy forbids every request, and Chromium tells the console of each one that it stops.
TEST_CASE("Chromium opens the quickstart's report with no console error and no request" * slow()) {
  const Folder folder;
  REQUIRE_MESSAGE(folder.shell("command -v chromium").status == 0, "this test needs chromium on PATH");
  REQUIRE(folder.kith("run '" KITH_SOURCE "/configs/quickstart.yaml' --out out").status == 0);
  const auto open = [&](const std::string& file) {
    return folder.shell(std::string("timeout 120 chromium ") + (geteuid() == 0 ? "--no-sandbox " : "") +
                        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                        "--disable-component-update --disable-sync --user-data-dir=\"$PWD/profile\" "
                        "--enable-logging=stderr --dump-dom \"file://$PWD/" +
                        file + "\"");
  };
  const Finished opened = open("out/report.html");
  CHECK(opened.out == Has{"<h3>hem has the highest auc on both networks</h3>"});
  CHECK(opened.err != Has{":CONSOLE"});
  folder.write("control.html", folder.read("out/report.html") + "<img src=out/figures/roc.svg>");
  CHECK(open("control.html").err == Has{"Content Security Policy"});
}
