#pragma once

#include <kith/experiment/data_files.hpp>
#include <kith/results/tables.hpp>

namespace kith {

struct Observer {
  Notes notes = [](const std::string& /*line*/) {};
  // The share of the run that is done, and what is being worked on. Never called from two threads at once.
  std::function<void(double, const std::string&)> progress = {};
};

struct RunOptions {
  // If given, cells are kept in this folder as they finish, and those that are there already are reused. Hold a
  // FolderLock on it.
  std::filesystem::path folder = {};
  bool fresh = false;  // discards the cells that are there
};

// Calls visit(name, network) for each file, for each setting's first generated network, and for the training and test
// edges of a dataset's first given split.
void for_each_network(const Experiment& experiment, const Resources& resources, const Notes& notes,
                      const std::function<void(const std::string&, const Network&)>& visit);

// Calls visit("DATASET/SETTING/NUMBER", split) for each split that a run would make, with all its weights and times.
// Returns the hash of each file that was read, by its path.
std::map<std::string, std::string> visit_splits(
    const Experiment& experiment, const Resources& resources, const Notes& notes,
    const std::function<void(const std::filesystem::path&, const Split&)>& visit);

// Throws for bad input, before any work starts. After that, errors end up in the cells. Over several processes, each
// makes this call, and the first gets the results.
Results run_experiment(const Experiment& experiment, const Resources& resources, const Observer& observer = {},
                       const RunOptions& options = {});

// The same as without the experiment.
inline void write_overview(const Experiment& /*experiment*/, const Results& results, const Output& output) {
  write_overview(results, output);
}

}  // namespace kith
