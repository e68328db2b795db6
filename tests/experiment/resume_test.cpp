#include <kith/experiment/folders.hpp>
#include <kith/plugin.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

constexpr const char* small_world = "datasets: [{name: w, generator: {ws: {nodes: 120, rewire: 0.2}}}]\n";

nlohmann::json timings(const Folder& folder) { return nlohmann::json::parse(folder.read("out/run.json"))["timings"]; }

// Runs into `out`, checks that against a fresh run, and returns how many cells were computed.
int computed(const Folder& folder, const std::string& yaml, const std::string& options = "") {
  folder.write("e.yaml", yaml);
  const Finished run = folder.kith("run e.yaml --out out " + options);
  REQUIRE_MESSAGE(run.err == Has{"results are in out"}, run.err);  // or the files below would be an earlier run's
  REQUIRE_MESSAGE(folder.kith("run e.yaml --out fresh --fresh " + options).status == run.status, run.err);
  CHECK(folder.tables("out") == folder.tables("fresh"));
  return timings(folder)["cells"].get<int>() - timings(folder)["reused_cells"].get<int>();
}

// It asks for 300 MB, and notes the budgets that it is given.
struct Hungry {
  static constexpr kith::About about{.name = "hungry", .summary = "needs much memory"};
  static inline std::mutex mutex;
  static inline std::set<std::uint64_t> budgets;

  Hungry(kith::Host host, kith::Graph /*graph*/, kith::Sweep /*sweep*/) {
    const std::lock_guard lock(mutex);
    budgets.insert(host.memory());
    host.require_memory(3e8, "nothing");
  }
  static void score_pairs(kith::NoScratch& /*scratch*/, std::span<const kith::Pair> pairs, kith::PairScores scores) {
    for (std::size_t i = 0; i < pairs.size(); ++i) scores(0, i) = 1;
  }
};

}  // namespace

TEST_CASE("a run computes only the cells that are new") {
  const Folder folder;
  const std::string start = std::string(small_world) + "split: {folds: 3}\n";
  CHECK(computed(folder, start + "indices: [ra]\nreport: false") == 3);
  const double seconds = timings(folder)["indices"][0]["seconds"];
  CHECK(computed(folder, start + "indices: [{ra: {}, label: R}]\nreport: false") == 0);
  CHECK(timings(folder)["indices"][0]["seconds"].get<double>() == near(seconds));
  CHECK(folder.kith("run e.yaml --out out").err == Has{"reused 3 cells and computed 0 cells"});
  CHECK(computed(folder, start + "indices: [ra]") == 3);  // for the curves
  CHECK(computed(folder, start + "indices: [{hem: {k: [2, 4]}}, ra]") == 6);
  CHECK(computed(folder, start + "indices: [{hem: {k: [2, 3, 4]}}, ra]") == 3);
  CHECK(computed(folder, start + "indices: [ra]\nmetrics: [ap, auc]") == 3);
  CHECK(computed(folder, start + "indices: [ra]\nmetrics: [auc]\nreport: false") == 0);
  CHECK(computed(folder, start + "indices: [ra]", "--fresh") == 3);
  CHECK(std::ranges::count(folder.read("out/.kith-cells"), '\n') == 1 + 3);
}

TEST_CASE("a cell is never reused after a change of its data or its split") {
  const Folder folder;
  folder.shell("kith generate 'ba nodes=60' >net.csv; for i in $(seq 0 60); do echo $i,n$((99 - i)); done >names.csv");
  const auto count = [&](const std::string& datasets, const std::string& rest = "split: {folds: 2}") {
    return computed(folder, fmt::format("indices: [ra]\nreport: false\ndatasets: [{}]\n{}", datasets, rest));
  };
  CHECK(count("net.csv") == 2);
  for (const char* const rest : {"split: {folds: 2}\nseed: 2", "split: {folds: 2}\nnegatives: {sample: 99}",
                                 "split: {method: holdout, repeats: 2}"}) {
    CHECK(count("net.csv", rest) == 2);
  }
  CHECK(count("net.csv", "split: {method: holdout, repeats: 3}") == 1);
  CHECK(count("net.csv") == 0);
  CHECK(count("{generator: er}, net.csv") == 2);
  folder.shell("sed -i '$d' net.csv");
  CHECK(count("{generator: er}, net.csv") == 2);
  CHECK(count("{path: net.csv, bipartite: true}") == 2);
  CHECK(count("{path: net.csv, names: names.csv}") == 2);
  folder.shell("sed -i s/n9/a9/ names.csv");
  CHECK(count("{path: net.csv, names: names.csv}") == 2);
}

TEST_CASE("a run keeps the cells and the metrics that it does not ask for") {
  const Folder folder;
  const std::string start = std::string(small_world) + "split: {folds: 2}\n";
  CHECK(computed(folder, start + "indices: [ra, katz]") == 4);
  CHECK(computed(folder, start + "indices: [ra]\nmetrics: [ndcg]\nreport: false") == 2);
  CHECK(computed(folder, start + "indices: [ra, katz]") == 0);
}

TEST_CASE("splits that run at once share the memory budget, and no result depends on that") {
  const Folder folder;
  folder.write("e.yaml",
               "datasets: [{generator: {ws: {nodes: 1500}}}]\nsplit: {folds: 2}\nreport: false\nindices: [hungry]");
  kith::Catalogue catalogue;
  catalogue.add(kith::library_of<Hungry>());
  const auto experiment = kith::load_experiment(folder / "e.yaml", catalogue);
  const kith::Results results = kith::run_experiment(experiment, {.threads = 2, .memory = 400'000'000});
  CHECK(results.cases[0].summary(0, 0).count == 2);
  CHECK(results.cells == 2);
  CHECK(Hungry::budgets == std::set<std::uint64_t>{180'000'000, 400'000'000});
}

TEST_CASE("a cell is never reused after a change of a plugin that it reached, or of a file of scores") {
  const Folder folder;
  folder.shell(fmt::format("mkdir p && cp \"$FIXTURES/libkith_callers.so\" '{}'/plugins/libkith_[ra][au]*.so p",
                           kith::installed_folder().string()));
  folder.write("train", "a b\nb c\nc d\n");
  folder.write("test", "a c\n");
  folder.write("scores.csv", "source,target,score\na,c,1\n");
  const std::string yaml =
      "datasets: [{splits: [{train: train, test: test}]}]\nplugins: [callers]\nreport: false\n"
      "indices: [nested, cn, {scores: scores.csv, label: s, missing: last}]";
  CHECK(computed(folder, yaml, "--plugins p") == 3);
  for (const auto& [change, cells] : std::map<std::string, int>{{"true", 0},
                                                                {"echo >>p/libkith_ra.so", 1},
                                                                {"echo >>p/libkith_callers.so", 1},
                                                                {"echo >>p/libkith_auc.so", 3},
                                                                {"echo a,d,2 >>scores.csv", 1}}) {
    REQUIRE(folder.shell(change).status == 0);
    CHECK(computed(folder, yaml, "--plugins p") == cells);
  }
}

TEST_CASE("failures, lack of memory and indices in the program are never reused") {
  const Folder folder;
  const std::string start = std::string(small_world) + "split: {folds: 2}\nreport: false\n";
  const std::string moods = start + "plugins: [faulty]\nindices: [{moody: {mood: [fine, throws, undefined]}}]";
  CHECK(computed(folder, moods, "--plugins \"$FIXTURES\"") == 6);
  CHECK(computed(folder, moods, "--plugins \"$FIXTURES\"") == 2);
  std::filesystem::remove_all(folder / "out");
  CHECK(computed(folder, start + "indices: [hem]", "--memory 20K") == 2);
  CHECK(computed(folder, start + "indices: [hem]") == 2);
  for (int run = 0; run < 2; ++run) {
    kith::Catalogue catalogue;
    catalogue.add_index({"mine", [](kith::Graph, kith::Node x, kith::Node) { return x; }});
    const auto experiment = kith::load_experiment(folder.write("e.yaml", start + "indices: [mine, hem]"), catalogue);
    CHECK(kith::run_experiment(experiment, {}, {}, {folder / "out"}).reused_cells == 2);
  }
}

TEST_CASE("a cache that is cut anywhere resumes to the same bytes, with tuning too") {
  kith::Random random(7);
  for (const char* const tune : {"auc", "{metric: each, using: test}"}) {
    const Folder folder;
    const std::string yaml = fmt::format(
        "{}split: {{folds: 3}}\ntune: {}\nindices: [ra, {{dhin: {{t: [2, 3], beta: [0.1, 0.9]}}, stages: [t, beta]}}]",
        small_world, tune);
    const int cells = computed(folder, yaml, "--threads 1");
    const std::string cache = folder.read("out/.kith-cells");
    int left = cells;
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      std::filesystem::remove_all(folder / "out");
      folder.write("out/.kith-cells", cache.substr(0, (quarter * 100 + 40 + random.below(60)) * cache.size() / 400));
      const int now = computed(folder, yaml);
      CHECK((now > 0 && now < left));
      left = now;
    }
    CHECK(computed(folder, yaml) == 0);
  }
}

TEST_CASE("a damaged cell is computed again, and a cache in another format is replaced") {
  const Folder folder;
  const std::string yaml = std::string(small_world) + "split: {folds: 3}\nindices: [ra]\nreport: false";
  REQUIRE(computed(folder, yaml) == 3);
  REQUIRE(folder.shell("sed -i '2s/\"edges\":.4/\"edges\":[3/' out/.kith-cells").status == 0);
  CHECK(computed(folder, yaml) == 1);
  std::filesystem::remove_all(folder / "out");
  folder.write("out/.kith-cells", std::string("\1\0\0\0"
                                              "abcdef0123456789e\xFF\n\x90",
                                              24));
  CHECK(computed(folder, yaml) == 3);
  CHECK(computed(folder, yaml) == 0);
}

TEST_CASE("a running experiment holds its folder, and a killed one keeps it and its cells") {
  const Folder folder;
  const std::string start = "datasets: [{generator: {ws: {nodes: 300}}}]\nplugins: [faulty]\nsplit: {folds: 2}\n";
  folder.write("e.yaml", start + "indices: [ra, moody mood=slow]");
  folder.write("other.yaml", start + "indices: [ra]");
  const Finished rivals = folder.shell(
      "export KITH_PLUGIN_PATH=\"$FIXTURES\"; kith run e.yaml --out out --threads 1 & "
      "for i in $(seq 900); do grep -qs auc out/.kith-cells && break; sleep 0.02; done; "
      "for rival in 'run e.yaml --out' 'split e.yaml --out' report; do kith $rival out; echo $?; done; kill -9 $!; "
      "wait");
  CHECK(rivals.out == "2\n2\n2\n");
  CHECK(rivals.err == Has{"out is being written by another Kith"});
  CHECK(folder.kith("run other.yaml --out out --plugins \"$FIXTURES\"").err == Has{"belongs to the experiment 'e'"});
  CHECK(computed(folder, start + "indices: [ra]", "--plugins \"$FIXTURES\"") == 1);
}

TEST_CASE("a point's result does not depend on the rest of its sweep") {
  const Folder folder;
  const auto run = [&](const std::string& indices) {
    return folder.run(
        fmt::format("{}split: {{folds: 2}}\nmetrics: [auc, ap]\nreport: false\nindices: [{}]", small_world, indices));
  };
  const std::vector<Row> swept =
      run("{hem: {k: [2, 3, 8], alpha: [0, 0.5]}}, {dhin: {t: [2, 3, 9], beta: [0.1, 0.9]}}, "
          "{lp: {epsilon: [0, 0.01]}}, {katz: {beta: [0.001, 0.01]}}");
  std::set<std::string> points;
  for (const Row& row : swept) points.insert(row.at("index") + " " + row.at("params"));
  REQUIRE(points.size() == 6 + 6 + 2 + 2);
  REQUIRE(std::ranges::all_of(swept, [](const Row& row) { return row.at("status") == "ok"; }));
  const std::vector<Row> alone = run(kith::joined(std::vector(points.begin(), points.end())));
  CHECK((std::set(alone.begin(), alone.end()) == std::set(swept.begin(), swept.end())));
}
