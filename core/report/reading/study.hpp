// A results folder, read back. It needs neither the plugins nor the networks.
#pragma once

#include <kith/experiment/remark.hpp>
#include <kith/experiment/results.hpp>

namespace kith::report {

// Of "alpha=0.5 k=2": each name's value.
using Coordinates = std::map<std::string, std::string>;

// "alpha=0.5 k=2".
std::string text_of(const Coordinates& coordinates);

// An entry of the experiment's `indices`.
struct IndexEntry {
  std::string index, label_pattern;
  std::map<std::string, std::vector<std::string>> values;  // of each parameter
  std::vector<std::string> stages;
  std::string name;  // unlike any other entry's

  // The parameters that have several values, the one with the most first.
  std::vector<std::string> swept() const;
};

struct DatasetOrigin {
  bool given_splits = false, generated = false, giant = false, bipartite = false;
  unsigned repeats = 1;
};

// What run.json says.
struct Protocol {
  std::string name, version;
  std::uint64_t seed = 1;
  std::map<std::string, DatasetOrigin> datasets;
  SplitPlan split;
  std::optional<NegativeSample> negatives;
  std::vector<IndexEntry> entries;
  std::vector<std::string> metrics;
  std::optional<Tuning> tuning;
  std::string compare;
  std::vector<FigurePlan> figures;
  std::vector<std::string> files;
  std::map<std::string, std::uint64_t> rows;  // of the tables, where they were recorded
  unsigned threads = 1;                       // of all processes
  std::size_t reused_cells = 0;
  double seconds = 0;
  std::map<std::pair<std::string, std::string>, std::vector<double>> entry_seconds;  // by dataset and setting
};

// A row of the tables: the points of one entry that share a label.
struct Contender {
  std::string name;  // the label, and whatever tells it from others with that label
  std::string label;
  std::size_t entry;
  std::vector<std::size_t> points;
};

struct SweepPoint {
  std::size_t contender;
  std::string params;
  Coordinates at;
};

// Cells with no value.
struct Gap {
  std::size_t results = 0;
  std::string first_reason;
};

struct Curve {
  std::vector<double> recall, false_positive_rate, precision;
};

// A dataset at one setting.
struct Testbed {
  std::string dataset, setting;
  Coordinates at;
  std::size_t splits = 0;
  std::vector<std::vector<std::vector<double>>> values = {};                           // [metric][point][split]
  std::map<std::pair<std::size_t, std::size_t>, ShownPoints> chosen = {};              // by metric and contender
  std::map<std::pair<std::size_t, std::string>, Gap> gaps = {};                        // by contender and status
  std::map<std::size_t, Curve> curves = {};                                            // by contender
  std::map<std::size_t, std::map<std::string, std::vector<double>>> diagnostics = {};  // by contender and name
  std::map<std::string, double> facts = {};                                            // the columns of networks.csv
  std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> standard_errors = {};  // by metric and point
  std::map<std::pair<std::size_t, std::size_t>, Remark> remarks = {};                       // by point and split

  std::string title() const { return setting.empty() ? dataset : dataset + " " + setting; }
  // One for each split, or fewer; NaN where there is none.
  std::span<const double> values_of(std::size_t metric, std::size_t point) const;
  // NaN if it is not known.
  double fact(const std::string& column) const;
};

struct Study {
  Protocol protocol;
  std::vector<Contender> contenders;
  std::vector<SweepPoint> points;
  std::vector<Testbed> testbeds;

  // Whether the contender's point is picked by looking at the test edges, which flatters it.
  bool is_picked_on_test(std::size_t contender) const;
  // The parameters of a point that were chosen from several.
  std::string choice_at(std::size_t point) const;
};

Protocol read_protocol(const std::filesystem::path& folder, const Resources& resources);
Study read_study(const std::filesystem::path& folder, const Resources& resources);

}  // namespace kith::report
