// run.json and splits.json: what was run, on what, and by which Kith.
#pragma once

#include <kith/experiment/results.hpp>

namespace kith {

std::string run_record(const Experiment& experiment, const Results& results, const Resources& resources,
                       const std::vector<std::string>& files);
std::string splits_record(const Experiment& experiment, const std::map<std::string, std::string>& hashes,
                          const std::vector<std::string>& files);

// The same record, with these as the files of its report.
std::string record_with_report(const std::filesystem::path& path, const std::vector<std::string>& report_files);

struct Ownership {
  std::string name;  // of the experiment
  // What it wrote, relative to the folder.
  std::vector<std::string> files, report_files;
};

// Nothing if the file is missing, or is not a record of Kith's.
std::optional<Ownership> read_record(const std::filesystem::path& path);

// Bytes that differ if the options do, apart from the file of names.
std::string reading_record(const ReadOptions& options);

// The name as a record holds it, which is valid UTF-8.
std::string recorded_name(const Experiment& experiment);

}  // namespace kith
