// The results of an experiment, as a run makes them and as they are read back from its folder. A point is one
// combination of an index's parameters. A cell is one point on one split, and has an outcome for each metric.
#pragma once

#include <kith/results/protocol.hpp>
#include <kith/results/warning.hpp>
#include <kith/sdk/parameters.hpp>

#include <set>
#include <span>
#include <utility>

namespace kith {

// A curve has so many recalls. A run keeps curves and diagnostics until its cases times its labels pass `max_curves`.
inline constexpr std::size_t curve_points = 53, max_curves = 5000;

struct Outcome {
  // `unvisited` is a point that tuning by stages passed by.
  enum class Status : std::uint8_t { unvisited, ok, skipped, failed };

  Status status = Status::unvisited;
  double value = unset;
  std::string reason = {};        // why there is no value; beside a value, the text of a ValueWarning
  double standard_error = unset;  // if the negatives are a sample

  bool is_visited() const { return status != Status::unvisited; }
};

const char* status_name(Outcome::Status status);

struct Summary {
  double mean = unset;
  double sd = unset;  // of the sample; unset for a single value
  std::size_t count = 0;
  double standard_error = unset;  // of the mean, from the sampling of negatives alone
};

// Of the values that are not NaN.
Summary summarise(std::span<const double> values, std::span<const double> standard_errors = {});

// A row of a table of results: the points of one entry that share a label.
struct Label {
  std::string text;
  std::string name;  // the text, and its entry's distinction
  std::size_t entry;
  std::vector<std::size_t> points = {};
};

struct SweepPoint {
  std::size_t label;
  std::string params;
  Coordinates at;
};

// For each split, the point that stands for a label, if any could be chosen.
using ShownPoints = std::vector<std::optional<std::size_t>>;

// The one that stands most often; among equals, the first.
std::optional<std::size_t> usual_point(const ShownPoints& points);

// What a table shows for one label, by one metric, in one case.
struct Shown {
  ShownPoints points;
  std::vector<double> values;  // for each split; NaN for none
  Summary summary;
  ValueWarning warning;
};

// Outcomes with no value.
struct Gap {
  std::size_t results = 0;
  std::string first_reason;
};

// A label's mean ROC and precision-recall curve, at the points that are shown for the first metric.
struct Curve {
  std::size_t usual_point = 0;
  double splits = 0;
  std::vector<double> recall = {}, false_positive_rate = {}, precision = {};
};

// A figure that an index gave about what it had learnt.
struct CellDiagnostic {
  std::size_t split, point;
  std::string name;
  double value;
};

// Splits count from 0. Metrics, entries, labels and points are places in the lists of Results.
struct CaseResults : Case {
  std::vector<std::vector<std::vector<Outcome>>> outcomes = {};            // [metric][point][split]; may end early
  std::map<std::pair<std::size_t, std::string>, Gap> gaps = {};            // by label and the name of the status
  std::map<std::pair<std::size_t, std::size_t>, ShownPoints> chosen = {};  // with `tune`: by metric and label
  std::map<std::size_t, Curve> curves = {};                                // by label
  std::map<std::size_t, std::vector<CellDiagnostic>> diagnostics = {};     // by label
  std::map<std::string, double> facts = {};                                // the columns of networks.csv
  std::vector<double> seconds = {};  // for each entry, with what its reused cells first took

  std::span<const Outcome> outcomes_of(std::size_t metric, std::size_t point) const;
  const Outcome& outcome(std::size_t metric, std::size_t point, std::size_t split) const;
  std::optional<std::size_t> chosen_point(std::size_t metric, std::size_t label, std::size_t split) const;
  // Over the splits.
  Summary summary(std::size_t metric, std::size_t point) const;
  // NaN if it is not known.
  double fact(const std::string& column) const;
};

class Results {
 public:
  Protocol protocol;
  std::map<std::string, DatasetOrigin> datasets;
  std::vector<IndexEntry> entries;
  std::vector<std::string> metrics;
  std::vector<Label> labels;
  std::vector<SweepPoint> points;
  std::vector<CaseResults> cases;

  std::string version;                  // of Kith
  unsigned threads = 1, processes = 1;  // the threads are those of each process
  double seconds = 0;
  std::size_t cells = 0, reused_cells = 0;  // with those on validation edges

  // What the values were computed from. These are written to run.json, and not read back.
  std::map<std::string, std::string> data_hashes, library_hashes;  // by path
  std::set<std::string> called_indices;                            // by other indices

  // Adds its label too, if that is new. Returns the point's place.
  std::size_t add_point(std::size_t entry, const std::string& label, const std::string& params);
  // `in_case.outcomes` must have room for it.
  void add_outcome(CaseResults& in_case, std::size_t metric, std::size_t point, std::size_t split,
                   Outcome outcome) const;

  // At the points that tuning chose; without tuning, at the best on the test edges by the first metric.
  Shown shown(const CaseResults& in_case, std::size_t metric, std::size_t label) const;
  // Whether the label's point is picked by looking at the test edges, which flatters it.
  bool is_picked_on_test(std::size_t label) const;
  // For each label and dataset with cells of this status that have a reason, a line: how many there are, and the first
  // one's reason.
  std::vector<std::string> reasons(Outcome::Status status) const;

 private:
  std::map<std::pair<std::size_t, std::string>, std::size_t> label_places_;  // by entry and text
};

}  // namespace kith
