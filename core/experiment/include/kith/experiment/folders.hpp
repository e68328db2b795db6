// The folders that Kith writes. Each belongs to the experiment whose name its record holds.
#pragma once

#include <kith/experiment/folder_lock.hpp>
#include <kith/experiment/run.hpp>

namespace kith {

inline constexpr int results_format_version = 1;
inline constexpr const char* run_record_name = "run.json";

// Throws unless `folder` can be written, and is new, empty or this experiment's. With `force`, it may be anyone's.
void check_results_folder(const Experiment& experiment, const std::filesystem::path& folder, bool force);

// Replaces Kith's own files in the folder, and touches no others. An earlier report goes; kith/report/report.hpp has
// the call that also writes the new one.
void write_results_folder(const Experiment& experiment, const Results& results, const Resources& resources,
                          const std::filesystem::path& folder);

struct ReportFile {
  std::string name;  // relative to the folder
  std::string contents;
};

// Puts these in place of a results folder's earlier report, and records them as Kith's. Where a name is taken by a file
// that Kith did not make, that file stays; returns those names.
std::vector<std::string> replace_report_files(const std::filesystem::path& folder, std::span<const ReportFile> files);

// Writes the splits that a run would make, as folder/DATASET/[SETTING/]N.train, .test, .nodes and, if negatives are
// sampled or given, .negatives and .pairs. Returns how many. It locks the folder.
std::size_t write_splits(const Experiment& experiment, const std::filesystem::path& folder, bool force,
                         const Resources& resources, const Notes& notes);

}  // namespace kith
