#pragma once

#include <kith/io/lists.hpp>

#include "cell_store.hpp"
#include "trial.hpp"

namespace kith {

using Points = std::vector<std::size_t>;

// Gives cells their outcomes: from the store where it can, and otherwise by ranking. Threads may use it at once.
class Measurer {
 public:
  Measurer(const Experiment& experiment, const SplitSource& source, LibraryHashes& libraries, CellStore& store,
           Notes notes);

  // Fills in the points that have no outcome yet. Returns the seconds that it spent computing.
  double measure(Trial& trial, const Method& method, const Points& points, Cells& cells);

  // Of the files of scores, by path.
  const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  struct Sweep;

  std::optional<PairFile> read_scores(const Trial& trial, const ScoreFiles& scores, Outcome& refusal);
  void retry_alone_if_short(const Trial& trial, kith_status status) const;
  bool reuse(Sweep& sweep, std::size_t point, const std::string& key);
  void compute(Sweep& sweep, const PairFile* scores);
  void measure_ranking(Sweep& sweep, std::size_t place_in_sweep, const ExactRanking& ranking);
  CellRecord record_of(const Method& method, const Outcome& refusal);
  void finish(Sweep& sweep, std::size_t place, CellRecord record, bool may_last);

  const Experiment& experiment_;
  const SplitSource& source_;
  LibraryHashes& libraries_;
  CellStore& store_;
  Notes notes_;
  std::vector<std::string> metrics_;  // as a CellRecord names them
  bool knows_metrics_ = true;
  std::mutex mutex_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace kith
