// The files of a split that was made elsewhere.
#pragma once

#include <kith/io/read.hpp>

namespace kith {

// All but `train` may be empty.
template <class File>
struct FilesOfSplit {
  File train, test = {}, negatives = {}, nodes = {};
  File edge_negatives = {}, validation = {}, validation_negatives = {}, validation_edge_negatives = {};

  // Calls visit(key, file) for each, with its key in an experiment.
  template <class Self, class Visit>
  static void for_each(Self& files, const Visit& visit) {
    visit("train", files.train);
    visit("test", files.test);
    visit("negatives", files.negatives);
    visit("nodes", files.nodes);
    visit("edge_negatives", files.edge_negatives);
    visit("validation", files.validation);
    visit("validation_negatives", files.validation_negatives);
    visit("validation_edge_negatives", files.validation_edge_negatives);
  }
};
using SplitFiles = FilesOfSplit<std::filesystem::path>;

struct SplitListing {
  // The pairs of every file, with one set of names. The training edges come first, and only they have columns.
  Listing listing;
  // Where each file's pairs are among them. Negatives for each edge are followed by as many pairs: those edges.
  struct Part {
    std::size_t first = 0, size = 0;
    bool exists = false;
  };
  FilesOfSplit<Part> parts;
  std::vector<std::pair<std::filesystem::path, std::string>> hashes;
};

// If the test file alone has a column of two truth values, and there is no file of negatives, its false rows are those.
SplitListing read_split_files(const SplitFiles& files, const ReadOptions& options, const Resources& resources);

}  // namespace kith
