// run.json and splits.json: what was run, on what, and by which Kith.
#pragma once

#include <kith/experiment/experiment.hpp>
#include <kith/results/tables.hpp>

namespace kith {

std::string run_record(const Experiment& experiment, const Results& results, const Resources& resources,
                       const RowCounts& rows, const std::filesystem::path& folder);
std::string splits_record(const Experiment& experiment, const std::map<std::string, std::string>& hashes,
                          const std::vector<std::string>& files, const std::filesystem::path& folder);

// The experiment file that a record names, if it is another than this one's and they have no dataset in common.
std::optional<std::string> source_of_namesake(const Experiment& experiment, const std::filesystem::path& record);

// Bytes that differ if the options do, apart from the file of names.
std::string reading_record(const ReadOptions& options);

// The name as a record holds it, which is valid UTF-8.
std::string recorded_name(const Experiment& experiment);

}  // namespace kith
