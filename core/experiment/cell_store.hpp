#pragma once

#include <kith/experiment/run.hpp>

#include <unordered_map>

#include "cell_record.hpp"
#include "identity.hpp"
#include "journal.hpp"

namespace kith {

// The cells that need not be computed: those of earlier runs, and those of a team's other members. Threads may find and
// keep cells at once; the other calls are made by every member.
class CellStore {
 public:
  CellStore(const Experiment& experiment, const RunOptions& options, const Team* team, LibraryHashes& libraries);

  struct Found {
    CellRecord record;
    bool earlier = false;  // from another run
  };
  std::optional<Found> find(const std::string& key);

  // Only a `lasting` cell serves later runs. One that was computed `together` is known to every member already.
  void keep(CellRecord record, bool lasting, bool together);
  // Tells every member of the cells that the others have kept.
  void exchange();
  // Once a run is complete: joins the members' files, with each cell once.
  void finish();

 private:
  using Records = std::unordered_map<std::string, CellRecord>;

  // Sets `untidy_` if the files hold anything else.
  Records read(Journal& journal);
  void add(std::string_view frames, bool earlier);

  const Team* team_;
  bool leads_;
  LibraryHashes& libraries_;
  std::optional<Journal> journal_;
  bool untidy_ = false;
  std::mutex mutex_;
  std::unordered_map<std::string, Found> entries_;
  std::string unsent_;
};

}  // namespace kith
