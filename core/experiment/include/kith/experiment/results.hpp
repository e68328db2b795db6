#pragma once

#include <kith/experiment/experiment.hpp>
#include <kith/io/table_writer.hpp>

#include <map>

namespace kith {

struct Outcome {
  // `unvisited` is a point that tuning by stages passed by.
  enum class Status : std::uint8_t { unvisited, ok, skipped, failed };

  Status status = Status::unvisited;
  double value = unset;
  std::string reason = {};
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
  double seconds = 0;

 private:
  std::size_t metrics_;
  std::vector<Outcome> outcomes_;
};

struct Summary {
  double mean = unset;
  double sd = unset;  // of the sample; unset for a single value
  std::size_t count = 0;
};

// Of the values that are not NaN.
Summary summarise(std::span<const double> values);

struct CaseResults {
  Case of;
  std::vector<std::vector<Cells>> splits;  // [split][method]

  Summary summary(std::size_t method, std::size_t point, std::size_t metric) const;
  // Of the points that tuning chose for a label.
  Summary tuned_summary(std::size_t method, std::size_t label, std::size_t metric) const;
};

// Refers to its Experiment, which must outlive it.
struct Results {
  std::vector<CaseResults> cases;
  std::map<std::string, std::string> hashes;  // of the files read, by path
  double seconds = 0;

  // For each label and dataset with cells of this status, a line: how many there are, and the first one's reason.
  std::vector<std::string> reasons(const Experiment& experiment, Outcome::Status status) const;
};

void write_results(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_summary(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);
void write_tuned(const Experiment& experiment, const Results& results, TableFormat format, const Output& output);

// The results at a glance, for a terminal: one line for each label.
void write_overview(const Experiment& experiment, const Results& results, const Output& output);

}  // namespace kith
