#pragma once

#include <kith/experiment/experiment.hpp>

namespace kith {

// The dataset's options, with its file of names located.
ReadOptions read_options(const Experiment& experiment, const Dataset& dataset);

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
