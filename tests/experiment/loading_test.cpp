#include <kith/experiment/experiment.hpp>

#include "support/folder.hpp"
#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

Experiment loaded(const std::string& yaml) {
  const Folder folder;
  return load_experiment(folder.write("e.yaml", yaml), catalogue());
}

// `rest` begins at line 2.
std::string refusal_of(const std::string& rest) {
  return error_of([&] { loaded("datasets: [net.txt]\n" + rest); });
}

}  // namespace

TEST_CASE("what is left out has the documented default") {
  const Experiment experiment = loaded("datasets: [data/out.power.gz]\nindices: ra");
  CHECK(experiment.name == "e");
  CHECK(experiment.seed == 1);
  CHECK(experiment.datasets[0].name == "power");
  CHECK(cases_of(experiment)[0].splits == 10);
  CHECK(experiment.metrics[1].name() == "precision@100");
  CHECK_FALSE(experiment.negatives);
}

TEST_CASE("lists and ranges multiply into sweeps") {
  const Experiment experiment = loaded(R"(
datasets: [{name: w, generator: {ws: {nodes: 50, rewire: [0, 0.25]}}, repeats: 2}]
split: {method: holdout, test: [0.1, 0.3], repeats: 3}
indices:
  - dhin: {t: {from: 2, to: 4}, beta: {from: 0.1, to: 0.9, step: 0.1}}
  - {lw: {k: [2, 4]}, label: "LW{k}"}
  - hem alpha=1
)");
  CHECK(experiment.methods[0].grid.points.size() == 27);
  CHECK(experiment.methods[0].params(2) == "aggregate=sum beta=0.3 power=0.5 t=2");
  CHECK(experiment.methods[1].labels == std::vector<std::string>{"LW2", "LW4"});
  CHECK(experiment.methods[2].params(0) == "alpha=1 k=2 smoothing=1");
  const std::vector<PlannedCase> cases = cases_of(experiment);
  REQUIRE(cases.size() == 4);
  CHECK(cases[3].setting == "rewire=0.25 test=0.3");
  CHECK(cases[3].splits == 6);
}

TEST_CASE("letter case, a byte-order mark and line endings change nothing") {
  for (const char* const yaml : {"\xEF\xBB\xBF"
                                 "Datasets: [a.txt]\r\nIndices: [RA]\r\nSplit: {Method: HoldOut}\r\nreport: No\r\n",
                                 "datasets: [a.txt]\rindices: [ra]\rsplit: holdout\rreport: false\r"}) {
    const Experiment experiment = loaded(yaml);
    CHECK(experiment.methods[0].labels[0] == "ra");
    CHECK(experiment.split.method == SplitPlan::Method::holdout);
    CHECK_FALSE(experiment.report);
  }
}

TEST_CASE("a slip gets its line, and the nearest name or the range") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"indicies: [ra]", "e.yaml:2: unknown key 'indicies'; did you mean 'indices'?"},
      {"indices:\n  - ra\n  - hme", "e.yaml:4: unknown index 'hme'; did you mean 'hem'?"},
      {"indices:\n  - hem:\n      alpah: 1", "e.yaml:4: hem has no parameter 'alpah'; did you mean 'alpha'?"},
      {"indices:\n  - hem:\n      alpha: [0,\n        1.5]", "e.yaml:5: alpha must be a number from 0 to 1, not '1.5'"},
      {"indices:\n  - lable: x\n    ra:", "e.yaml:3: unknown key 'lable'; did you mean 'label'?"},
      {"indices: [{lw: , label: 'L{q}'}]", "lw has no parameter 'q'"},
      {"indices: [ra, ra]", "'ra' is listed twice"},
      {"indices: [{hem: {k: [2, 2]}}]", "the value 2 twice"},
      {"indices: [{hem: {k: []}}]", "`k` is empty"},
      {"indices: [{hem: {alpha: {from: 0, to: 1}}}]", "`step` is missing"},
      {"indices: [{hem: {k: [2, 3]}, stages: [k]}]", "`stages` needs `tune`"},
      {"indices: [{scores: 'x/{spilt}.csv', label: x}]", "did you mean 'split'?"},
      {"metrics: [acu]", "e.yaml:2: unknown metric 'acu'; did you mean 'auc'?"},
      {"tune: ap", "'ap' is not among `metrics`"},
      {"split: {method: holdout, test: 10}", "test must be a number above 0 and below 1"},
      {"split: {test: 0.2}", "`test` goes with `method: holdout`"},
      {"split: {folds:5}", "put a space after the colon"},
      {"seed: 1\nseed: 2", "e.yaml:3: 'seed' is given twice"},
      {"name: ../elsewhere", "cannot be a folder's name"},
      {"plugins: [/tmp/libkith_x.so]", "not a path"},
      {"indices:\n\t- ra", "e.yaml:3:"},
      {"---\nseed: 2", "a second YAML document"},
  };
  for (const auto& refused : cases) CHECK(refusal_of(refused.first) == Has{refused.second});
  CHECK(error_of([] { loaded("datasets: [{generator: {ws: {neighbours: [4, 5]}}}]"); }) ==
        Has{"neighbours must be even"});
  CHECK(error_of([] { loaded(", datasets: [a]"); }) == Has{"e.yaml:1: is not valid YAML"});
  CHECK(error_of([] { loaded("datasets: [a/x.txt, b/x.csv]"); }) == Has{"two datasets are named 'x'"});
  CHECK(error_of([] { loaded("datasets: [{path: x, url: 'https://example.org/x'}]"); }) == Has{"needs a `sha256`"});
}

TEST_CASE("past a limit, the file is refused at once") {
  CHECK(refusal_of("indices: [{hem: {alpha: {from: 0, to: 1, step: 1e-12}}}]") == Has{"over 10,000 points"});
  CHECK(refusal_of("indices: [{hem: {alpha: {from: 0, to: 1, step: 0.001}, k: {from: 2, to: 99}}}]") ==
        Has{"over 10,000 points"});
  CHECK(refusal_of("split: {folds: 1000, repeats: 1000}\nindices: [{hem: {k: {from: 2, to: 99}}}]") ==
        Has{"over 20,000,000 results"});
  CHECK(refusal_of("name: &x [*x]") == Has{"refers to itself"});
  CHECK(refusal_of("name: " + std::string(100'000, '[')) == Has{"nested over 20 deep"});
  CHECK(refusal_of("# " + std::string(1'000'000, 'x')) == Has{"over 1,000,000 bytes"});
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 15; ++level) {
    laughs += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [x";
    for (int copy = 0; copy < 8; ++copy) laughs += ", *a" + std::to_string(level - 1);
    laughs += "]\n";
  }
  CHECK(refusal_of(laughs) == Has{"once its aliases are expanded"});
}

TEST_CASE("datasets can be included from another file") {
  const Folder folder;
  folder.write("sets/networks.yaml", "datasets: [a.txt, {name: b, path: b.csv}, c.txt]");
  const auto including = [&](const std::string& entry) {
    return load_experiment(folder.write("e.yaml", "datasets: [" + entry + "]"), catalogue());
  };
  const Experiment experiment = including("{include: sets/networks.yaml, only: [c, b], component: giant}");
  REQUIRE(experiment.datasets.size() == 2);
  CHECK(experiment.datasets[0].name == "c");
  CHECK(experiment.datasets[1].options.giant);
  CHECK(experiment.datasets[1].file.beside == folder / "sets");
  CHECK(error_of([&] { including("{include: sets/networks.yaml, only: [bb]}"); }) == Has{"did you mean 'b'?"});
  CHECK(error_of([&] { including("{include: e.yaml}"); }) == Has{"does one include itself?"});
}
