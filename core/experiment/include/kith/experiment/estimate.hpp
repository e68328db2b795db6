#pragma once

#include <kith/experiment/data_files.hpp>

namespace kith {

// What an entry of `indices` would cost on one case: the time for all of its splits, and the memory for one.
struct MethodEstimate {
  Case of;
  const Method* method;
  double seconds = unset, bytes = unset;
  std::string obstacle = {};  // why its cells would have no value, if so
};

struct RunEstimate {
  std::vector<MethodEstimate> methods;
  double seconds = 0;  // with reading and splitting
  double bytes = 0;    // the most of any method
};

// A dry run: tries each index on the first split of each case, for a fraction of a second. Throws what a run would
// throw before its work starts.
RunEstimate estimate_experiment(const Experiment& experiment, const Resources& resources, const Notes& notes);

}  // namespace kith
