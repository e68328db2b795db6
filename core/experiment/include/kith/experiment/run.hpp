#pragma once

#include <kith/experiment/data_files.hpp>
#include <kith/experiment/results.hpp>

namespace kith {

struct Observer {
  Notes notes = [](const std::string& /*line*/) {};
  // The share of the run that is done, and what is being worked on. Never called from two threads at once.
  std::function<void(double, const std::string&)> progress = {};
};

// Reads every network, and throws what a run would throw before its work starts.
void check_inputs(const Experiment& experiment, const Resources& resources, const Notes& notes);

// Calls visit(name, network) for each file, for each setting's first generated network, and for the training and test
// edges of a dataset's first given split.
void for_each_network(const Experiment& experiment, const Resources& resources, const Notes& notes,
                      const std::function<void(const std::string&, const Network&)>& visit);

// Throws for bad input, before any work starts. After that, errors end up in the cells.
Results run_experiment(const Experiment& experiment, const Resources& resources, const Observer& observer = {});

}  // namespace kith
