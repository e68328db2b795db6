#pragma once

#include <kith/experiment/curve.hpp>
#include <kith/experiment/experiment.hpp>
#include <kith/io/table_writer.hpp>
#include <kith/runtime/statistics.hpp>

#include <map>

namespace kith {

struct Outcome {
  // `unvisited` is a point that tuning by stages passed by.
  enum class Status : std::uint8_t { unvisited, ok, skipped, failed };

  Status status = Status::unvisited;
  double value = unset;
  std::string reason = {};        // why there is no value; beside a value, the text of a Remark
  double standard_error = unset;  // if the negatives are a sample
};

// A run keeps curves and diagnostics until its cases times its labels would pass this.
inline constexpr std::size_t max_curves = 5000;

// What a cell yields for the report, beside its values.
struct Details {
  std::vector<CurvePoint> curve;
  std::vector<Diagnostic> diagnostics;
};

// One method on one split.
class Cells {
 public:
  Cells(std::size_t points, std::size_t metrics) : metrics_(metrics), outcomes_(points * metrics) {}

  Outcome& at(std::size_t point, std::size_t metric) { return outcomes_[point * metrics_ + metric]; }
  const Outcome& at(std::size_t point, std::size_t metric) const { return outcomes_[point * metrics_ + metric]; }
  const std::vector<Outcome>& all() const { return outcomes_; }

  // With `tune`: chosen[label][metric] is the point that counts, if any could be chosen.
  std::vector<std::vector<std::optional<std::size_t>>> chosen;
  // By point. Once a case is done, only of the points that are shown for the first metric.
  std::map<std::size_t, Details> details;
  std::set<std::string> reached;      // the other indices that this one called
  double seconds = 0;                 // to compute them, in this run or an earlier one
  std::size_t count = 0, reused = 0;  // with those on validation edges

 private:
  std::size_t metrics_;
  std::vector<Outcome> outcomes_;
};

struct Summary {
  double mean = unset;
  double sd = unset;  // of the sample; unset for a single value
  std::size_t count = 0;
  double standard_error = unset;  // of the mean, from the sampling of negatives alone
};

// Of the values that are not NaN.
Summary summarise(std::span<const double> values, std::span<const double> standard_errors = {});

// The place of the highest mean among those of the most splits; among equals, the first.
std::size_t best_summary(std::span<const Summary> summaries);

// A row of a table of results: the points of one method that share a label.
struct Label {
  std::size_t method, place;  // `place` counts the method's labels
  std::vector<std::size_t> points;
};

std::vector<Label> labels_of(const Experiment& experiment);

// For each split, the point that stands for a label, if any could be chosen.
using ShownPoints = std::vector<std::optional<std::size_t>>;

// The one that stands most often; among equals, the first.
std::optional<std::size_t> usual_point(const ShownPoints& points);

struct NetworkFacts {
  Node nodes;
  std::uint64_t edges;
  std::optional<Statistics> statistics;  // left out for a large network
};

struct CaseResults {
  Case of;
  std::vector<std::vector<Cells>> splits;  // [split][method]

  // For the report: the first network, and the size of each split, unset if it could not be made.
  std::optional<NetworkFacts> network = {};
  std::vector<double> training_edges = {}, test_edges = {};

  Summary summary(std::size_t method, std::size_t point, std::size_t metric) const;
  Summary shown_summary(std::size_t method, const ShownPoints& points, std::size_t metric) const;
  // Those that tuning chose; without tuning, the best on test by the first metric.
  ShownPoints shown_points(const Experiment& experiment, const Label& label, std::size_t metric) const;
};

// Refers to its Experiment, which must outlive it.
struct Results {
  std::vector<CaseResults> cases;
  std::map<std::string, std::string> hashes;               // of the files read, by path
  std::map<std::string, std::string> library_hashes = {};  // of the plugins, likewise
  double seconds = 0;
  unsigned processes = 1;

  // How many cells the run has, and how many of them an earlier run computed.
  std::pair<std::size_t, std::size_t> cells_and_reused() const;

  // For each label and dataset with cells of this status that have a reason, a line: how many there are, and the first
  // one's reason.
  std::vector<std::string> reasons(const Experiment& experiment, Outcome::Status status) const;
  bool has_diagnostics() const;
};

void write_results(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_summary(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_tuned(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_networks(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_curves(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_diagnostics(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);

// The results at a glance, for a terminal: one line for each label.
void write_overview(const Experiment& experiment, const Results& results, const Output& output);

}  // namespace kith
