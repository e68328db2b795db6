#pragma once

#include "seeds.hpp"

namespace kith {

// Splits networks, and samples their negatives, as the experiment says. Splits count from 1.
struct Splitter {
  const Experiment& experiment;
  const Resources& resources;
  const Notes& notes;
  const Seeds& seeds;

  Split split(const PlannedCase& of, const Network& network, unsigned number) const;
  // Takes a split's own validation edges, or else holds some out as its test edges were held out. It never reads those.
  Split validation_split(const PlannedCase& of, unsigned number, const Split& outer) const;
  // `whose` is for a note.
  void add_negatives(Split& split, std::uint64_t seed, const std::string& whose) const;

 private:
  Split split_training_edges(const PlannedCase& of, unsigned number, const Split& outer) const;
};

}  // namespace kith
