// Two threads use the whole library at once: one Setup and some Predictors between them, and more of their own.
#include <kith/kith.hpp>

#include <fstream>
#include <future>

namespace {

std::vector<double> use_everything(const kith::Setup& shared, std::span<const kith::Predictor> predictors,
                                   const std::filesystem::path& folder) {
  std::vector<double> found;
  const auto note = [&](std::span<const kith::Prediction> list) {
    for (const auto& [pair, score] : list) found.insert(found.end(), {1.0 * pair.source, 1.0 * pair.target, score});
  };
  for (const kith::Predictor& predictor : predictors) {
    for (kith::Node x = 0; x < 100; ++x) note(predictor.top_for(x, 5));
    const std::vector<kith::Prediction> best = predictor.top(10);
    note(best);
    found.push_back(predictor.score(best[0].pair));
  }
  for (const kith::Setup& setup : {shared, kith::Setup()}) {
    const kith::Network network = kith::generate("ws nodes=60", setup);
    note(kith::Predictor(network, "auto", setup).top(5));
    found.push_back(kith::evaluate(kith::kfold_split(network, 0, 10, 1), "lrw", {"ap"}, setup)["ap"]);
  }
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "ring.csv") << "source,target\na,b\nb,c\nc,d\nd,e\ne,a\na,c\n";
  std::ofstream(folder / "run.yaml")
      << "{datasets: [ring.csv, {generator: {ba: {nodes: 200}}}], split: {folds: 3}, indices: [ra, l3]}\n";
  kith::Catalogue plugins = shared.plugins;
  const kith::Experiment experiment = kith::load_experiment(folder / "run.yaml", plugins);
  const kith::Results results = kith::run_experiment(experiment, shared.resources);
  kith::write_results_with_report(experiment, results, shared.resources, folder / "results");
  found.push_back(results.cases[1].summary(0, 0).mean);
  return found;
}

}  // namespace

int main() {
  kith::Setup setup{.resources = {.threads = 3}};
  setup.plugins.add_index(
      {"sum", [](kith::Graph graph, kith::Node x, kith::Node y) { return graph.degree(x) + graph.degree(y); }});
  const kith::Network network = kith::generate("ba nodes=300", setup);
  std::vector<kith::Predictor> predictors;
  for (const char* spec : {"ra", "pa", "ch", "l3", "act", "sum"}) predictors.emplace_back(network, spec, setup);
  auto other = std::async(std::launch::async, [&] { return use_everything(setup, predictors, "first"); });
  const std::vector<double> own = use_everything(setup, predictors, "second");
  return own == other.get() ? 0 : 1;
}
