// Cells while they are computed, and how they become a case's results.
#pragma once

#include <kith/experiment/experiment.hpp>

#include "cache/cell_record.hpp"

namespace kith {

// Those of one entry of `indices` on one split, which one thread fills. Points and labels count within the entry.
struct Cells {
  Cells(std::size_t points, std::size_t metrics) : outcomes(points, std::vector<Outcome>(metrics)) {}

  std::vector<std::vector<Outcome>> outcomes;  // [point][metric]
  // With `tune`: chosen[label][metric] is the point that counts, if any could be chosen.
  std::vector<std::vector<std::optional<std::size_t>>> chosen;
  std::map<std::size_t, Details> details;  // by point
  std::set<std::string> called;            // the other indices that this one called
  double seconds = 0;                      // to compute them, in this run or an earlier one
  std::size_t count = 0, reused = 0;       // with those on validation edges
};

using CaseCells = std::vector<std::vector<Cells>>;  // [split][entry]

// With the experiment's labels and points, and no case yet.
Results empty_results(const Experiment& experiment);

// How many of a case's splits keep their curves and diagnostics, so that memory and files stay bounded. Cases count
// from 0.
std::size_t detailed_splits(const Results& results, std::size_t case_number);

// The columns of networks.csv that describe the whole network.
std::map<std::string, double> facts_of(const Network& network, const Resources& resources);

// `in_case` has its name and its facts, and gets the rest from the cells.
void add_case(Results& results, CaseResults in_case, CaseCells cells);

}  // namespace kith
