#pragma once

#include <kith/experiment/experiment.hpp>

namespace kith {

// Takes one line for the user at a time. It is never called from two threads at once.
using Notes = std::function<void(const std::string&)>;

// Looks beside the YAML file, then in the data folders, then among fetched files. Throws if the file is nowhere.
std::filesystem::path locate(const Experiment& experiment, const DataFile& file);

// The file of scores for one split, counted from 1.
DataFile file_of_split(const DataFile& pattern, const Case& of, unsigned split);

// The files of the datasets, as far as they can be found.
std::vector<std::filesystem::path> input_files(const Experiment& experiment);

// Throws unless there is an index to run, and every file that the run would read is there.
void check_runnable(const Experiment& experiment);

// Throws if the file has a `sha256`, and another content.
void verify_checksum(const DataFile& file, const std::filesystem::path& path, const Resources& resources);

// Downloads the datasets that have a `url` and are not at hand. One failure does not stop the others.
// Returns how many failed.
std::size_t fetch(const Experiment& experiment, const Resources& resources, const Notes& notes);

}  // namespace kith
