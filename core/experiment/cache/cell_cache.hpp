// The cells that need not be computed: those of earlier runs, and those of this run's other processes.
//
// Each process appends its cells to a file of its own in the results folder, a line for each, below the experiment's
// name. A line takes one write and no fsync: the kernel keeps it if the process is killed. The first process reads all
// the files when a run begins, and joins them if they are several or hold anything but one sound line for each cell.
#pragma once

#include <kith/runtime/executor.hpp>

#include <filesystem>
#include <mutex>
#include <unordered_map>

#include "cell_record.hpp"
#include "identity.hpp"

namespace kith {

// The name of the experiment whose cells are in the folder.
std::optional<std::string> cache_owner(const std::filesystem::path& folder);

// Threads may find and keep cells at once. The other calls are made by every process.
class CellCache {
 public:
  // With an empty `folder`, nothing is written. With `fresh`, its cells are discarded.
  CellCache(std::filesystem::path folder, const std::string& owner, bool fresh, LibraryHashes& libraries,
            Executor& executor);
  ~CellCache() { close_file(); }

  struct Found {
    CellRecord record;
    bool earlier = false;  // from another run
  };
  std::optional<Found> find(const std::string& key);

  // Only a `lasting` cell serves later runs. One that was computed `together` is known to every process already.
  void keep(CellRecord record, bool lasting, bool together);
  // Tells every process of the cells that the others have kept.
  void exchange();
  // Once a run is complete: joins the processes' files, with each cell once.
  void finish();

 private:
  using Entries = std::unordered_map<std::string, Found>;

  // Sets `untidy_` if the files need joining.
  Entries read_files();
  void replace_files(const Entries& entries);
  void append(std::string_view line);
  void close_file();
  void add(std::string_view lines, bool earlier);

  std::filesystem::path folder_, file_;
  std::string first_line_;
  LibraryHashes& libraries_;
  Executor& executor_;
  bool leads_, is_shared_;
  int descriptor_ = -1;
  bool untidy_ = false;
  std::mutex mutex_;
  Entries entries_;
  std::string unsent_;
};

}  // namespace kith
