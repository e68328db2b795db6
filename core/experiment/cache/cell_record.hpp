// A finished cell, as it is kept on disk and sent between processes.
#pragma once

#include <kith/experiment/curve.hpp>

namespace kith {

// What a cell yields for the report, beside its values.
struct Details {
  std::vector<CurvePoint> curve;
  std::vector<Diagnostic> diagnostics;
};

struct CellRecord {
  struct Measurement {
    std::string metric;  // its name and its library's hash
    Outcome outcome;
  };
  struct Dependency {
    std::string index, hash;
  };

  std::string key;    // a hash of all that was known to matter before the cell was computed
  std::string sweep;  // the same for cells that were computed together
  double seconds = 0;
  double training_edges = unset, test_edges = unset;
  std::vector<Measurement> measurements = {};
  bool ranked = false;  // if not, the index refused the point
  Details details = {};
  std::vector<Dependency> dependencies = {};  // the other indices that it called or, if it refused, may have called
};

// One line of JSON, with its line break. Numbers and names come back bit for bit.
std::string line_of(const CellRecord& record);
// Nothing for a line that is damaged, cut short, or from another build of Kith.
std::optional<CellRecord> cell_of(std::string_view line);

}  // namespace kith
