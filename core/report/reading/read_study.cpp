#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "csv_rows.hpp"
#include "study.hpp"

namespace kith::report {
namespace {

Coordinates coordinates_of(std::string_view text) {
  Coordinates coordinates;
  for (const std::string_view pair : words(text)) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos) coordinates.emplace(pair.substr(0, equals), pair.substr(equals + 1));
  }
  return coordinates;
}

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

class StudyReader {
 public:
  StudyReader(const std::filesystem::path& folder, const Resources& resources)
      : folder_(folder), resources_(resources), study_{read_protocol(folder, resources), {}, {}, {}} {}

  Study read() && {
    for_each_row("results.csv", "split label index params metric value status reason", &StudyReader::add_result);
    if (study_.testbeds.empty())
      throw invalid(shown_path(folder_ / "results.csv") + " has no rows; run the experiment again");
    if (study_.protocol.rows.empty() && has("summary.csv"))
      for_each_row("summary.csv", "label index params metric n", &StudyReader::check_count);
    if (study_.protocol.tuning)
      for_each_row("tuned.csv", "split label index params metric value", &StudyReader::add_choice);
    if (has("networks.csv")) for_each_row("networks.csv", facts, &StudyReader::add_facts);
    if (has("curves.csv"))
      for_each_row("curves.csv", "label index params recall false_positive_rate precision", &StudyReader::add_curve);
    if (has("diagnostics.csv"))
      for_each_row("diagnostics.csv", "label index params name value", &StudyReader::add_diagnostic);
    return std::move(study_);
  }

 private:
  static constexpr std::string_view facts =
      "nodes edges mean_degree max_degree components diameter mean_distance clustering assortativity heterogeneity "
      "training_edges test_edges";

  // A file of that name that the record does not list is the user's own.
  bool has(const std::string& file) const {
    std::error_code ignored;
    return std::ranges::count(study_.protocol.files, file) > 0 && std::filesystem::exists(folder_ / file, ignored);
  }

  void for_each_row(const char* file, std::string_view columns, void (StudyReader::*add)(const CsvRows&)) {
    CsvRows row(folder_ / file, fmt::format("dataset setting {}", columns), resources_);
    std::uint64_t rows = 0;
    for (; row.next(); ++rows) (this->*add)(row);
    const auto recorded = study_.protocol.rows.find(file);
    if (recorded == study_.protocol.rows.end() || recorded->second == rows) return;
    throw invalid(fmt::format("{} has {}, and the run wrote {}; restore the file, or run the experiment again",
                              shown_path(folder_ / file), counted(rows, "row"), recorded->second));
  }

  const std::string& key_of(const CsvRows& row, std::initializer_list<std::string_view> columns) {
    key_.clear();
    for (const std::string_view column : columns) key_.append(row.text(column)).push_back('\0');
    return key_;
  }

  std::size_t metric_of(const CsvRows& row) const {
    const std::vector<std::string>& metrics = study_.protocol.metrics;
    const auto found = std::ranges::find(metrics, row.text("metric"));
    if (found == metrics.end()) throw row.error(quote(row.text("metric")) + " is not among the metrics in run.json");
    return static_cast<std::size_t>(found - metrics.begin());
  }

  // Counted from 0.
  static std::size_t split_of(const CsvRows& row, std::size_t splits) {
    const double number = row.number("split");
    if (number >= 1 && number <= static_cast<double>(splits) && number == std::floor(number))
      return static_cast<std::size_t>(number) - 1;
    throw row.error(quote(row.text("split")) + " is not the number of a split");
  }

  // These give nothing for what results.csv lacks.
  Testbed* testbed_of(const CsvRows& row) {
    const auto found = testbeds_.find(key_of(row, {"dataset", "setting"}));
    return found == testbeds_.end() ? nullptr : &study_.testbeds[found->second];
  }
  std::optional<std::size_t> point_of(const CsvRows& row) {
    const auto found = points_.find(key_of(row, {"label", "index", "params"}));
    return found == points_.end() ? std::nullopt : std::optional(found->second);
  }

  Testbed& add_testbed(const CsvRows& row) {
    const auto may_be = [&](const auto& listed) { return is_record_of(listed.first, row.text("dataset")); };
    if (std::ranges::none_of(study_.protocol.datasets, may_be))
      throw row.error(quote(row.text("dataset")) + " is not among the datasets in run.json");
    testbeds_.emplace(key_of(row, {"dataset", "setting"}), study_.testbeds.size());
    Testbed testbed{std::string(row.text("dataset")), std::string(row.text("setting")),
                    coordinates_of(row.text("setting"))};
    testbed.values.resize(study_.protocol.metrics.size());
    return study_.testbeds.emplace_back(std::move(testbed));
  }

  std::size_t add_point(const CsvRows& row) {
    const std::string label(row.text("label"));
    const Coordinates at = coordinates_of(row.text("params"));
    const std::vector<IndexEntry>& entries = study_.protocol.entries;
    const auto entry = std::ranges::find_if(entries, [&](const IndexEntry& listed) {
      return listed.index == row.text("index") && is_record_of(label_at(listed, at), label) && has_point(listed, at);
    });
    if (entry == entries.end()) {
      throw row.error(fmt::format("run.json lists no {} with the label {} and the params {}", quote(row.text("index")),
                                  quote(label), quote(row.text("params"))));
    }
    const auto number = static_cast<std::size_t>(entry - entries.begin());
    const auto [contender, is_new] = contenders_.try_emplace({number, label}, study_.contenders.size());
    if (is_new)
      study_.contenders.push_back({label + entry->name.substr(entry->label_pattern.size()), label, number, {}});
    const std::size_t point = study_.points.size();
    study_.contenders[contender->second].points.push_back(point);
    study_.points.push_back({contender->second, std::string(row.text("params")), at});
    points_.emplace(key_of(row, {"label", "index", "params"}), point);
    return point;
  }

  template <class Item>
  Item& grown_to(std::vector<Item>& items, std::size_t place, const Item& filler) {
    if (place < items.size()) return items[place];
    bytes_ += static_cast<double>((place + 1 - items.size()) * sizeof(Item));
    require_memory(bytes_, resources_.memory, "the report");
    items.resize(place + 1, filler);
    return items[place];
  }

  void add_result(const CsvRows& row) {
    constexpr std::size_t most_splits = max_result_rows / 4;
    const std::size_t split = split_of(row, most_splits);
    const std::size_t metric = metric_of(row);
    Testbed* const known_testbed = testbed_of(row);
    Testbed& testbed = known_testbed == nullptr ? add_testbed(row) : *known_testbed;
    const std::optional<std::size_t> known_point = point_of(row);
    const std::size_t point = known_point ? *known_point : add_point(row);
    testbed.splits = std::max(testbed.splits, split + 1);
    const std::string_view status = row.text("status");
    if (status == "skipped" || status == "failed") {
      Gap& gap = testbed.gaps[{study_.points[point].contender, std::string(status)}];
      if (gap.results++ == 0) gap.first_reason = row.text("reason");
      return;
    }
    if (status != "ok") throw row.error(fmt::format("the status {} is none of ok, skipped and failed", quote(status)));
    double& value = grown_to(grown_to(testbed.values[metric], point, {}), split, unset);
    if (!std::isnan(value)) throw row.error("an earlier row has this result too");
    value = row.number("value");
    if (std::isnan(value)) throw row.error("the status is ok, and there is no value");
    if (!row.text("reason").empty()) testbed.remarks[{point, split}] = Remark::parse(row.text("reason"));
    // Older folders lack the column, which then reads as empty.
    if (const double error = row.number("standard_error"); !std::isnan(error))
      grown_to(testbed.standard_errors[{metric, point}], split, unset) = error;
  }

  // Where the record does not count the rows, the summary tells whether results.csv is whole.
  void check_count(const CsvRows& row) {
    const std::size_t metric = metric_of(row);
    const Testbed* const testbed = testbed_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (testbed == nullptr || !point ||
        static_cast<double>(summarise(testbed->values_of(metric, *point)).count) != row.number("n"))
      throw row.error("results.csv lacks some of the values that this row counts");
  }

  void add_choice(const CsvRows& row) {
    const std::size_t metric = metric_of(row);
    Testbed* const testbed = testbed_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (testbed == nullptr || !point || std::isnan(row.number("value"))) return;
    grown_to(testbed->chosen[{metric, study_.points[*point].contender}], split_of(row, testbed->splits), {}) = point;
  }

  void add_facts(const CsvRows& row) {
    Testbed* const testbed = testbed_of(row);
    if (testbed == nullptr) return;
    for (const std::string_view column : words(facts)) testbed->facts[std::string(column)] = row.number(column);
  }

  void add_curve(const CsvRows& row) {
    const auto share = [&](std::string_view column) {
      const double value = row.number(column);
      if (!(value >= 0 && value <= 1)) throw row.error(fmt::format("the {} is not from 0 to 1", column));
      return value;
    };
    Testbed* const testbed = testbed_of(row);
    const std::optional<std::size_t> point = point_of(row);
    if (testbed == nullptr || !point) return;
    Curve& curve = testbed->curves[study_.points[*point].contender];
    curve.recall.push_back(share("recall"));
    curve.false_positive_rate.push_back(share("false_positive_rate"));
    curve.precision.push_back(share("precision"));
  }

  void add_diagnostic(const CsvRows& row) {
    Testbed* const testbed = testbed_of(row);
    const std::optional<std::size_t> point = point_of(row);
    const double value = row.number("value");
    if (testbed == nullptr || !point || std::isnan(value)) return;
    testbed->diagnostics[study_.points[*point].contender][std::string(row.text("name"))].push_back(value);
  }

  const std::filesystem::path& folder_;
  const Resources& resources_;
  Study study_;
  std::unordered_map<std::string, std::size_t> testbeds_, points_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> contenders_;
  std::string key_;
  double bytes_ = 0;
};

}  // namespace

Study read_study(const std::filesystem::path& folder, const Resources& resources) {
  return StudyReader(folder, resources).read();
}

}  // namespace kith::report
