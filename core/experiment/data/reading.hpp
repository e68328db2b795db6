#pragma once

#include <kith/experiment/data_files.hpp>

#include "file_hashes.hpp"

namespace kith {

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

// Reads the files of an experiment's datasets. It adds their hashes to `hashes`, and says what they held to `notes`.
struct DatasetReader {
  const Experiment& experiment;
  const Resources& resources;
  const Notes& notes;
  FileHashes& hashes;
  bool keeps_edge_data;  // that the files have, even if no index reads it

  // Its names are read with each of its other files.
  void hash_names(const Dataset& dataset) const;
  Network network(const Dataset& dataset) const;
  // Throws if the files overlap.
  Split given_split(const Dataset& dataset, const GivenSplit& files) const;

 private:
  // The dataset's own, with its further files located.
  ReadOptions read_options(const Dataset& dataset) const;
};

}  // namespace kith
