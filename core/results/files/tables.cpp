#include <kith/results/tables.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>

#include "layout.hpp"

namespace kith {
namespace {

// A table whose rows begin with a case. Its columns are parted by spaces.
class CaseTable : public TableWriter {
 public:
  CaseTable(const Results& results, std::string_view columns, TableFormat format, const Output& output)
      : TableWriter(format, with_case(columns), output), results_(results) {}

  CaseTable& row(const Case& of, std::optional<std::size_t> split = {}) {
    text(of.dataset).text(of.setting);
    if (split) number(static_cast<double>(*split + 1));
    return *this;
  }
  // The columns `label`, `index` and `params`.
  TableWriter& method(std::size_t label, std::optional<std::size_t> point) {
    text(results_.labels[label].text).text(results_.entries[results_.labels[label].entry].index);
    return text(point ? std::string_view(results_.points[*point].params) : "");
  }
  TableWriter& method(std::size_t point) { return method(results_.points[point].label, point); }

 private:
  static std::vector<std::string> with_case(std::string_view columns) {
    std::vector<std::string> all{"dataset", "setting"};
    for (const std::string_view column : words(columns)) all.emplace_back(column);
    return all;
  }

  const Results& results_;
};

void write_tuned(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, "split label index params metric value chosen_on", format, output);
  const std::string_view chosen_on = results.protocol.tuning.value().on_test ? "test" : "validation";
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t split = 0; split < in_case.splits; ++split) {
      for (std::size_t label = 0; label < results.labels.size(); ++label) {
        for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
          const std::optional<std::size_t> point = in_case.chosen_point(metric, label, split);
          table.row(in_case, split).method(label, point).text(results.metrics[metric]);
          table.number(point ? in_case.outcome(metric, *point, split).value : unset).text(chosen_on);
        }
      }
    }
  }
  table.finish();
}

void write_networks(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, fact_columns, format, output);
  for (const CaseResults& in_case : results.cases) {
    if (in_case.facts.empty()) continue;
    table.row(in_case);
    for (const std::string_view column : words(fact_columns)) table.number(in_case.fact(std::string(column)));
  }
  table.finish();
}

void write_curves(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, "label index params recall false_positive_rate precision n", format, output);
  for (const CaseResults& in_case : results.cases) {
    for (const auto& [label, curve] : in_case.curves) {
      for (std::size_t i = 0; i < curve.recall.size(); ++i) {
        table.row(in_case).method(curve.usual_point).number(curve.recall[i]);
        table.number(curve.false_positive_rate[i]).number(curve.precision[i]).number(curve.splits);
      }
    }
  }
  table.finish();
}

void write_diagnostics(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, "split label index params name value", format, output);
  for (const CaseResults& in_case : results.cases) {
    for (const auto& [label, diagnostics] : in_case.diagnostics) {
      for (const auto& [split, point, name, value] : diagnostics)
        table.row(in_case, split).method(point).text(name).number(value);
    }
  }
  table.finish();
}

using TableFile = std::pair<const char*, decltype(&write_results)>;

std::vector<TableFile> table_files(const Protocol& protocol, bool diagnostics) {
  std::vector<TableFile> files{{"results.csv", write_results}, {"summary.csv", write_summary}};
  if (protocol.tuning) files.emplace_back("tuned.csv", write_tuned);
  if (!protocol.report) return files;
  files.emplace_back("networks.csv", write_networks);
  files.emplace_back("curves.csv", write_curves);
  if (diagnostics) files.emplace_back("diagnostics.csv", write_diagnostics);
  return files;
}

}  // namespace

void write_results(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, "split label index params metric value status reason standard_error", format, output);
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t split = 0; split < in_case.splits; ++split) {
      for (std::size_t point = 0; point < results.points.size(); ++point) {
        for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
          const Outcome& outcome = in_case.outcome(metric, point, split);
          if (!outcome.is_visited()) continue;
          table.row(in_case, split).method(point).text(results.metrics[metric]).number(outcome.value);
          table.text(status_name(outcome.status)).text(outcome.reason).number(outcome.standard_error);
        }
      }
    }
  }
  table.finish();
}

void write_summary(const Results& results, TableFormat format, const Output& output) {
  CaseTable table(results, "label index params metric mean sd n standard_error", format, output);
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t point = 0; point < results.points.size(); ++point) {
      for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
        if (std::ranges::none_of(in_case.outcomes_of(metric, point), &Outcome::is_visited)) continue;
        const Summary summary = in_case.summary(metric, point);
        table.row(in_case).method(point).text(results.metrics[metric]).number(summary.mean).number(summary.sd);
        table.number(static_cast<double>(summary.count)).number(summary.standard_error);
      }
    }
  }
  table.finish();
}

std::vector<std::string> table_names(const Protocol& protocol) {
  std::vector<std::string> names;
  for (const TableFile& file : table_files(protocol, true)) names.emplace_back(file.first);
  return names;
}

RowCounts write_tables(const Results& results, FolderWriter& folder, const Resources& resources) {
  const auto has_diagnostics = [](const CaseResults& in_case) { return !in_case.diagnostics.empty(); };
  RowCounts rows;
  for (const auto& [name, write] : table_files(results.protocol, std::ranges::any_of(results.cases, has_diagnostics))) {
    const Output file = folder.begin(name);
    bool quoted = false;
    std::uint64_t lines = 0;
    write(results, TableFormat::csv, [&](std::string_view piece) {
      resources.stop_if_cancelled();
      for (const char letter : piece) {
        quoted = quoted != (letter == '"');
        lines += letter == '\n' && !quoted ? 1 : 0;
      }
      file(piece);
    });
    rows[name] = lines - 1;
  }
  return rows;
}

}  // namespace kith
