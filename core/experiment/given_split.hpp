#pragma once

#include <kith/experiment/experiment.hpp>

namespace kith {

// The dataset's options, with its file of names located.
ReadOptions read_options(const Experiment& experiment, const Dataset& dataset);

// Returns read(). If that asks a Question about a file that an experiment names, its remedies become keys.
template <class Read>
auto in_experiment(const DataFile& file, bool with_rows, Read&& read) {
  try {
    return read();
  } catch (const Question& question) {
    if (file.place.empty()) throw;
    throw question.as_keys(file.place, with_rows);
  }
}

struct LoadedSplit {
  Split split;
  std::string note;
  std::vector<std::string> warnings;
  std::map<std::string, std::string> hashes;
};

// Throws if the files overlap.
LoadedSplit read_given_split(const Experiment& experiment, const Dataset& dataset, const GivenSplit& files,
                             const Resources& resources);

}  // namespace kith
