// run.json and splits.json: what was run, on what, and by which Kith.
#pragma once

#include <kith/experiment/results.hpp>

namespace kith {

std::string run_record(const Experiment& experiment, const Results& results, const Resources& resources);
std::string splits_record(const Experiment& experiment, const std::map<std::string, std::string>& hashes,
                          const std::vector<std::string>& files);

struct Ownership {
  std::string name;                // of the experiment
  std::vector<std::string> files;  // that it wrote, relative to the folder
};

// Nothing if the file is missing, or is not a record of Kith's.
std::optional<Ownership> read_record(const std::filesystem::path& path);

// The name as a record holds it, which is valid UTF-8.
std::string recorded_name(const Experiment& experiment);

// The files of a results folder, less the record itself.
std::vector<std::string> result_files(const Experiment& experiment);

}  // namespace kith
