// The files of a split that was made elsewhere.
#pragma once

#include <kith/io/read.hpp>

namespace kith {

// All but `train` may be empty.
struct SplitFiles {
  std::filesystem::path train, test = {}, negatives = {}, nodes = {};
};

struct SplitListing {
  Listing listing;  // the training edges, then the test edges, then the negatives, all with one set of names
  std::vector<std::size_t> sizes;  // of those parts; there is no third without negatives
  std::vector<std::pair<std::filesystem::path, std::string>> hashes;
};

// If the test file alone has a column of two truth values, and there is no file of negatives, its false rows are those.
SplitListing read_split_files(const SplitFiles& files, const ReadOptions& options, const Resources& resources);

}  // namespace kith
