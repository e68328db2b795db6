#include <kith/experiment/experiment.hpp>

#include "support/folder.hpp"
#include "support/networks.hpp"

using namespace kith::test;

TEST_CASE("every shipped experiment loads, and each of its files has an address") {
  int loaded = 0, files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(KITH_SOURCE "/configs")) {
    if (entry.path().extension() != ".yaml") continue;
    ++loaded;
    for (const kith::Dataset& dataset : kith::load_experiment(entry.path(), catalogue()).datasets) {
      // The benchmarks' files are conversions, which have none.
      CHECK((dataset.file.url.empty() == dataset.file.path.empty() ||
             entry.path().parent_path().filename() == "benchmarks"));
      files += dataset.file.path.empty() ? 0 : 1;
    }
  }
  CHECK(loaded >= 14);
  CHECK(files >= 14);
}

TEST_CASE("stats describes an experiment's networks") {
  const Folder folder;
  folder.write("train", "a b\nb c\n");
  folder.write("test", "c d\n");
  folder.write("e.yaml",
               "datasets: [train, {splits: [{train: train, test: test}]}, {generator: {ba: {nodes: 9, links: [1]}}}]");
  std::string sizes;
  for (const Row& row : rows_of(folder.kith("stats e.yaml").out))
    sizes += row.at("network") + ": " + row.at("edges") + "; ";
  CHECK(sizes == "train: 2; given: 3; ba links=1: 8; ");
}

TEST_CASE("the factor analysis runs on a user's own network") {
  const Folder folder;
  const Finished run = folder.shell("kith generate 'regular nodes=300 degree=3' >mine.csv && kith run '" KITH_SOURCE
                                    "/configs/hem/tables5-8-factors.yaml' --on mine.csv >/dev/null && '" KITH_SOURCE
                                    "/scripts/hem_factors.py' results/hem-factors-mine");
  CHECK(run.status == 0);
  CHECK(run.out == Has{"\nmine     reg, dfpa  reg, lw2"});
}
