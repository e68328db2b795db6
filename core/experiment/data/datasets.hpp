#pragma once

#include <memory>

#include "reading.hpp"
#include "splitter.hpp"

namespace kith {

// An experiment's networks and given splits: from memory if they fit there, and otherwise read or generated anew.
class Datasets {
 public:
  // Reads every file once, so that a bad one stops the run before any work. `notes` must take lines from several
  // threads, and may get one twice. Weights and times are kept if an index reads them, or with `keeps_edge_data`.
  Datasets(const Experiment& experiment, Resources resources, Notes notes, bool keeps_edge_data = false);
  Datasets(const Datasets&) = delete;
  Datasets& operator=(const Datasets&) = delete;

  // The network that is split, of which a generator makes one for each repeat, counted from 0.
  std::shared_ptr<const Network> network(const PlannedCase& of, unsigned repeat) const;
  std::shared_ptr<const Split> given_split(const Dataset& dataset, const GivenSplit& files) const;
  // Of any of its given splits.
  Node most_nodes(const Dataset& dataset) const { return most_nodes_.at(&dataset); }

  const FileHashes& hashes() const { return hashes_; }
  const Seeds& seeds() const { return seeds_; }
  const Splitter& splitter() const { return splitter_; }

 private:
  Resources resources_;
  Notes notes_;
  FileHashes hashes_;
  Seeds seeds_;
  DatasetReader reader_;
  Splitter splitter_;
  std::map<const Dataset*, std::shared_ptr<const Network>> networks_;
  std::map<const GivenSplit*, std::shared_ptr<const Split>> given_;
  std::map<const Dataset*, Node> most_nodes_;
};

}  // namespace kith
