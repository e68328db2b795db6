#include <kith/io/csv_reader.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "layout.hpp"

namespace kith {
namespace {

// A later stage waits at its default, which need not be among its values.
bool has_point(const IndexEntry& entry, const Coordinates& at) {
  return entry.values.size() == at.size() && std::ranges::all_of(entry.values, [&](const auto& parameter) {
           const auto found = at.find(parameter.first);
           return found != at.end() && (std::ranges::count(entry.stages, parameter.first) > 0 ||
                                        std::ranges::find(parameter.second, found->second) != parameter.second.end());
         });
}

std::string label_at(const IndexEntry& entry, const Coordinates& at) {
  if (entry.index == "scores") return entry.label_pattern;
  return fill_in(entry.label_pattern,
                 [&](const std::string& name) { return at.contains(name) ? at.at(name) : "{" + name + "}"; });
}

// JSON holds U+FFFD for bytes that are not UTF-8, so only what comes before those can be checked.
bool is_record_of(std::string_view recorded, std::string_view name) {
  const std::size_t lost = recorded.find("\uFFFD");
  return recorded.substr(0, lost) == name.substr(0, lost);
}

class ResultsReader {
 public:
  ResultsReader(const std::filesystem::path& folder, const Resources& resources)
      : folder_(folder), resources_(resources), record_(read_run_record(folder, resources)) {}

  Results read() && {
    for_each_row("results.csv", "split label index params metric value status reason", &ResultsReader::add_result);
    if (results_.cases.empty())
      throw invalid(shown_path(folder_ / "results.csv") + " has no rows; run the experiment again");
    if (record_.rows.empty() && has("summary.csv"))
      for_each_row("summary.csv", "label index params metric n", &ResultsReader::check_count);
    if (results_.protocol.tuning)
      for_each_row("tuned.csv", "split label index params metric value", &ResultsReader::add_choice);
    if (has("networks.csv")) for_each_row("networks.csv", fact_columns, &ResultsReader::add_facts);
    if (has("curves.csv"))
      for_each_row("curves.csv", "label index params recall false_positive_rate precision", &ResultsReader::add_curve);
    if (has("diagnostics.csv"))
      for_each_row("diagnostics.csv", "split label index params name value", &ResultsReader::add_diagnostic);
    return std::move(results_);
  }

 private:
  // A file of that name that the record does not list is the user's own.
  bool has(const std::string& file) const {
    std::error_code ignored;
    return std::ranges::count(record_.files, file) > 0 && std::filesystem::exists(folder_ / file, ignored);
  }

  void for_each_row(const char* file, std::string_view columns, void (ResultsReader::*add)(const CsvReader&)) {
    CsvReader row(folder_ / file, fmt::format("dataset setting {}", columns), damage_remedy, resources_);
    std::uint64_t rows = 0;
    for (; row.next(); ++rows) (this->*add)(row);
    const auto recorded = record_.rows.find(file);
    if (recorded == record_.rows.end() || recorded->second == rows) return;
    throw invalid(fmt::format("{} has {}, and the run wrote {}; {}", shown_path(folder_ / file), counted(rows, "row"),
                              recorded->second, damage_remedy));
  }

  const std::string& key_of(const CsvReader& row, std::initializer_list<std::string_view> columns) {
    key_.clear();
    for (const std::string_view column : columns) key_.append(row.text(column)).push_back('\0');
    return key_;
  }

  std::size_t metric_of(const CsvReader& row) const {
    const std::vector<std::string>& metrics = results_.metrics;
    const auto found = std::ranges::find(metrics, row.text("metric"));
    if (found == metrics.end()) throw row.error(quote(row.text("metric")) + " is not among the metrics in run.json");
    return static_cast<std::size_t>(found - metrics.begin());
  }

  // Counted from 0.
  static std::size_t split_of(const CsvReader& row, std::size_t splits) {
    const double number = row.number("split");
    if (number >= 1 && number <= static_cast<double>(splits) && number == std::floor(number))
      return static_cast<std::size_t>(number) - 1;
    throw row.error(quote(row.text("split")) + " is not the number of a split");
  }

  static Outcome::Status status_of(const CsvReader& row) {
    for (const Outcome::Status status : {Outcome::Status::ok, Outcome::Status::skipped, Outcome::Status::failed}) {
      if (row.text("status") == status_name(status)) return status;
    }
    throw row.error(fmt::format("the status {} is none of ok, skipped and failed", quote(row.text("status"))));
  }

  // These give nothing for what results.csv lacks.
  CaseResults* case_of(const CsvReader& row) {
    const auto found = cases_.find(key_of(row, {"dataset", "setting"}));
    return found == cases_.end() ? nullptr : &results_.cases[found->second];
  }
  std::optional<std::size_t> point_of(const CsvReader& row) {
    const auto found = points_.find(key_of(row, {"label", "index", "params"}));
    return found == points_.end() ? std::nullopt : std::optional(found->second);
  }

  CaseResults& add_case(const CsvReader& row) {
    const auto may_be = [&](const auto& listed) { return is_record_of(listed.first, row.text("dataset")); };
    if (std::ranges::none_of(results_.datasets, may_be))
      throw row.error(quote(row.text("dataset")) + " is not among the datasets in run.json");
    cases_.emplace(key_of(row, {"dataset", "setting"}), results_.cases.size());
    CaseResults added{{std::string(row.text("dataset")), std::string(row.text("setting"))}};
    added.outcomes.resize(results_.metrics.size());
    added.seconds = record_.entry_seconds[{added.dataset, added.setting}];
    return results_.cases.emplace_back(std::move(added));
  }

  std::size_t add_point(const CsvReader& row) {
    const std::string label(row.text("label"));
    const Coordinates at = coordinates_of(row.text("params"));
    const std::vector<IndexEntry>& entries = results_.entries;
    const auto entry = std::ranges::find_if(entries, [&](const IndexEntry& listed) {
      return listed.index == row.text("index") && is_record_of(label_at(listed, at), label) && has_point(listed, at);
    });
    if (entry == entries.end()) {
      throw row.error(fmt::format("run.json lists no {} with the label {} and the params {}", quote(row.text("index")),
                                  quote(label), quote(row.text("params"))));
    }
    const std::size_t point =
        results_.add_point(static_cast<std::size_t>(entry - entries.begin()), label, std::string(row.text("params")));
    points_.emplace(key_of(row, {"label", "index", "params"}), point);
    return point;
  }

  template <class Item>
  Item& grown_to(std::vector<Item>& items, std::size_t place) {
    if (place < items.size()) return items[place];
    bytes_ += static_cast<double>((place + 1 - items.size()) * sizeof(Item));
    require_memory(bytes_, resources_.memory, "the report");
    items.resize(place + 1);
    return items[place];
  }

  void add_result(const CsvReader& row) {
    constexpr std::size_t most_splits = max_result_rows / 4;
    const std::size_t split = split_of(row, most_splits);
    const std::size_t metric = metric_of(row);
    CaseResults* const known_case = case_of(row);
    CaseResults& in_case = known_case == nullptr ? add_case(row) : *known_case;
    const std::optional<std::size_t> known_point = point_of(row);
    const std::size_t point = known_point ? *known_point : add_point(row);
    in_case.splits = std::max(in_case.splits, static_cast<unsigned>(split + 1));
    // A report takes a point and a value for each label on each split, however few rows there are.
    require_memory(24.0 * in_case.splits * static_cast<double>(results_.labels.size()), resources_.memory,
                   "the report");
    Outcome outcome{status_of(row), unset, std::string(row.text("reason"))};
    if (grown_to(grown_to(in_case.outcomes[metric], point), split).is_visited())
      throw row.error("an earlier row has this result too");
    if (outcome.status == Outcome::Status::ok) {
      outcome.value = row.number("value");
      if (std::isnan(outcome.value)) throw row.error("the status is ok, and there is no value");
      outcome.standard_error = row.number("standard_error");  // older folders lack the column
    }
    results_.add_outcome(in_case, metric, point, split, std::move(outcome));
  }

  // Where the record does not count the rows, the summary tells whether results.csv is whole.
  void check_count(const CsvReader& row) {
    const std::size_t metric = metric_of(row);
    const CaseResults* const in_case = case_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (in_case == nullptr || !point || static_cast<double>(in_case->summary(metric, *point).count) != row.number("n"))
      throw row.error("results.csv lacks some of the values that this row counts");
  }

  void add_choice(const CsvReader& row) {
    const std::size_t metric = metric_of(row);
    CaseResults* const in_case = case_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (in_case == nullptr || !point) return;
    row.number("value");  // results.csv has it too, so it is only checked
    grown_to(in_case->chosen[{metric, results_.points[*point].label}], split_of(row, in_case->splits)) = point;
  }

  void add_facts(const CsvReader& row) {
    CaseResults* const in_case = case_of(row);
    if (in_case == nullptr) return;
    for (const std::string_view column : words(fact_columns)) in_case->facts[std::string(column)] = row.number(column);
  }

  void add_curve(const CsvReader& row) {
    const auto share = [&](std::string_view column) {
      const double value = row.number(column);
      if (!(value >= 0 && value <= 1)) throw row.error(fmt::format("the {} is not from 0 to 1", column));
      return value;
    };
    CaseResults* const in_case = case_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (in_case == nullptr || !point) return;
    Curve& curve = in_case->curves[results_.points[*point].label];
    curve.usual_point = *point;
    curve.splits = row.number("n");
    curve.recall.push_back(share("recall"));
    curve.false_positive_rate.push_back(share("false_positive_rate"));
    curve.precision.push_back(share("precision"));
  }

  void add_diagnostic(const CsvReader& row) {
    CaseResults* const in_case = case_of(row);
    const std::optional<std::size_t> point = point_of(row);
    const double value = row.number("value");
    if (in_case == nullptr || !point) return;
    in_case->diagnostics[results_.points[*point].label].push_back(
        {split_of(row, in_case->splits), *point, std::string(row.text("name")), value});
  }

  const std::filesystem::path& folder_;
  const Resources& resources_;
  RunRecord record_;
  Results& results_ = record_.results;
  std::unordered_map<std::string, std::size_t> cases_, points_;
  std::string key_;
  double bytes_ = 0;
};

}  // namespace

Results read_results(const std::filesystem::path& folder, const Resources& resources) {
  return ResultsReader(folder, resources).read();
}

}  // namespace kith
