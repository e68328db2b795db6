// An experiment's folders: that of its results, and that of its splits.
#pragma once

#include <kith/experiment/run.hpp>
#include <kith/results/folder_lock.hpp>

namespace kith {

// Throws unless `folder` can be written, and is new, empty or this experiment's. With `force`, it may be anyone's.
void check_results_folder(const Experiment& experiment, const std::filesystem::path& folder, bool force);

// Replaces Kith's own files in the folder, and touches no others. An earlier report goes; kith/report/report.hpp has
// the call that also writes the new one.
void write_results_folder(const Experiment& experiment, const Results& results, const Resources& resources,
                          const std::filesystem::path& folder);

// Writes the splits that a run would make, as folder/DATASET/[SETTING/]N.train, .test, .nodes and, if negatives are
// sampled or given, .negatives and .pairs. Returns how many. It locks the folder.
std::size_t write_splits(const Experiment& experiment, const std::filesystem::path& folder, bool force,
                         const Resources& resources, const Notes& notes);

}  // namespace kith
