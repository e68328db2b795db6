#include <kith/kith.hpp>

#include <iostream>

// files NETWORK EXPERIMENT.yaml FOLDER
int main(int count, char** words) {
  if (count != 4) return 2;
  const kith::LoadedNetwork loaded = kith::read_network(words[1], {.giant = true});
  std::cout << loaded.note << "\nthe default is " << kith::Predictor(loaded.network, "auto").spec() << "\n";

  kith::Setup setup;
  const kith::Experiment experiment = kith::load_experiment(words[2], setup.plugins);
  kith::check_results_folder(experiment, words[3], /*force=*/false);
  const kith::Results results = kith::run_experiment(experiment, setup.resources);
  kith::write_results_with_report(experiment, results, setup.resources, words[3]);
  kith::write_overview(experiment, results, [](std::string_view text) { std::cout << text; });
}
