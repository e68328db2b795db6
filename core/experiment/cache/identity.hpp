// What tells the code and the data behind one cell from another's.
#pragma once

#include <mutex>

#include "data/datasets.hpp"

namespace kith {

// Kith's version, and the build ids of the libraries that read, split and rank.
const std::string& host_identity();

// Hashes each plugin's library once. Threads may use it at once.
class LibraryHashes {
 public:
  // Hashes the experiment's own plugins at once, before a rebuild can replace the files that were loaded.
  explicit LibraryHashes(const Experiment& experiment);

  // Empty if the code is unknown: it lives in the program, or its file is gone or has changed during the run.
  std::string of(const Plugin& plugin);
  std::string of(const std::string& name);
  std::vector<const Plugin*> loaded() const { return catalogue_.loaded(); }
  // By path.
  const std::map<std::string, std::string>& all() const { return hashes_; }

 private:
  Catalogue catalogue_;
  std::optional<std::filesystem::file_time_type> start_;
  std::mutex mutex_;
  std::map<std::string, std::string> hashes_;
};

struct SplitIdentity {
  std::string hash;         // of all that the split depends on, and of nothing that other splits add
  bool knows_code = false;  // false for a generator whose library has no hash
};

// Splits count from 1.
SplitIdentity identity_of(const Experiment& experiment, const Datasets& datasets, const PlannedCase& of, unsigned split,
                          LibraryHashes& libraries);

}  // namespace kith
