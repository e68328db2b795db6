#pragma once

#include <kith/io/lists.hpp>
#include <kith/io/node_attributes.hpp>

#include "cache/cell_cache.hpp"
#include "cells.hpp"
#include "schedule.hpp"

namespace kith {

using Points = std::vector<std::size_t>;

// Gives cells their outcomes: from the cache where it can, and otherwise by ranking. Threads may use it at once.
class Measurer {
 public:
  Measurer(const Experiment& experiment, const Seeds& seeds, LibraryHashes& libraries, CellCache& cache, Notes notes);

  // Fills in the points that have no outcome yet. Returns the seconds that it spent computing.
  double measure(SplitTask& task, const Method& method, const Points& points, Cells& cells);

  // Of the files of scores and of vectors, by path.
  const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  struct Sweep;

  // Returns what identifies the code that computes its cells, or nothing if that is unknown.
  std::string read_outside_files(Sweep& sweep, Outcome& refusal);
  bool reuse(Sweep& sweep, std::size_t point, const std::string& key);
  void compute(Sweep& sweep);
  void measure_ranking(Sweep& sweep, std::size_t place_in_sweep, const ExactRanking& ranking);
  CellRecord record_of(const Method& method, const Outcome& refusal);
  void finish(Sweep& sweep, std::size_t place, CellRecord record, bool may_last);

  const Experiment& experiment_;
  const Seeds& seeds_;
  LibraryHashes& libraries_;
  CellCache& cache_;
  Notes notes_;
  std::vector<std::string> metrics_;  // as a CellRecord names them
  RankingsWanted wanted_;
  bool knows_metrics_ = true;
  std::mutex mutex_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace kith
