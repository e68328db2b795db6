#include <kith/experiment/remark.hpp>
#include <kith/experiment/results.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

struct Entry {
  Summary summary;
  std::optional<std::size_t> point;  // the one shown, or the one chosen most often
  Remark remark;
};

class Overview {
 public:
  Overview(const Experiment& experiment, const Results& results, const Output& output)
      : experiment_(experiment), results_(results), output_(output), labels_(labels_of(experiment)) {}

  void write() {
    if (results_.cases.size() <= 3) {
      for (const CaseResults& results : results_.cases) write_case(results);
    } else {
      for (std::size_t metric = 0; metric < experiment_.metrics.size(); ++metric) write_metric(metric);
    }
    output_(footnote() + sampling_note());
  }

 private:
  Entry entry(const CaseResults& results, const Label& label, std::size_t metric) const {
    const ShownPoints points = results.shown_points(experiment_, label, metric);
    std::vector<Remark> remarks;
    for (std::size_t split = 0; split < points.size(); ++split) {
      const Outcome outcome =
          points[split] ? results.splits[split][label.method].at(*points[split], metric) : Outcome();
      if (outcome.status == Outcome::Status::ok) remarks.push_back(Remark::parse(outcome.reason));
    }
    return {results.shown_summary(label.method, points, metric), usual_point(points), Remark::mean_of(remarks)};
  }

  // The values of one column, the best marked.
  std::vector<std::string> column(const CaseResults& results, std::size_t metric, bool with_spread) const {
    std::vector<Entry> entries;
    double best = -HUGE_VAL;
    for (const Label& label : labels_) {
      const Entry& added = entries.emplace_back(entry(results, label, metric));
      if (!added.remark.ranks_nothing) best = std::fmax(best, added.summary.mean);
    }
    std::vector<std::string> cells;
    for (const auto& [summary, point, remark] : entries) {
      std::string& cell = cells.emplace_back(summary.count == 0 ? "-" : fmt::format("{:.4f}", summary.mean));
      if (with_spread && summary.count > 1) cell += fmt::format(" ± {:.4f}", summary.sd);
      if (summary.count > 0 && summary.count < results.splits.size()) cell += fmt::format(" (n={})", summary.count);
      if (remark.unscored > 0) cell += fmt::format(" ({:.3g}% unscored)", 100 * remark.unscored);
      if (remark.ranks_nothing) cell += " (ranks nothing)";
      if (!remark.ranks_nothing && summary.mean == best && labels_.size() > 1) cell += " *";
    }
    return cells;
  }

  std::string name_of(const Label& label) const { return experiment_.methods[label.method].labels[label.points[0]]; }

  void write_table(const std::vector<std::string>& heads, const std::vector<std::vector<std::string>>& columns) const {
    TableWriter table(TableFormat::aligned, heads, output_);
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      table.text(name_of(labels_[row]));
      for (const std::vector<std::string>& cells : columns) table.text(cells[row]);
    }
    table.finish();
    output_("\n");
  }

  void write_case(const CaseResults& results) const {
    output_(fmt::format("{}, {}\n", printable(results.of.title()), counted(results.of.splits, "split")));
    std::vector<std::string> heads{"label"};
    std::vector<std::vector<std::string>> columns;
    for (std::size_t metric = 0; metric < experiment_.metrics.size(); ++metric) {
      heads.push_back(experiment_.metrics[metric].name());
      columns.push_back(column(results, metric, true));
    }
    heads.emplace_back("params");
    columns.emplace_back();
    for (const Label& label : labels_) {
      const std::optional<std::size_t> point = entry(results, label, 0).point;
      columns.back().push_back(point ? experiment_.methods[label.method].params(*point) : "");
      if (label.points.size() > 1)
        columns.back().back() += fmt::format(" (of {})", counted(label.points.size(), "point"));
    }
    write_table(heads, columns);
  }

  void write_metric(std::size_t metric) const {
    constexpr std::size_t line_width = 120;
    for (std::size_t next = 0; next < results_.cases.size();) {
      std::vector<std::string> heads{experiment_.metrics[metric].name()};
      std::vector<std::vector<std::string>> columns;
      for (std::size_t width = 0; next < results_.cases.size() && width < line_width; ++next) {
        heads.push_back(results_.cases[next].of.title());
        columns.push_back(column(results_.cases[next], metric, false));
        width += std::max<std::size_t>(heads.back().size(), 8) + 2;
      }
      write_table(heads, columns);
    }
  }

  std::string sampling_note() const {
    std::vector<std::string> errors;
    for (std::size_t metric = 0; metric < experiment_.metrics.size(); ++metric) {
      double most = unset;
      for (const CaseResults& results : results_.cases) {
        for (const Label& label : labels_) most = std::fmax(most, entry(results, label, metric).summary.standard_error);
      }
      if (!std::isnan(most)) errors.push_back(fmt::format("{:.2g} for {}", most, experiment_.metrics[metric].name()));
    }
    return errors.empty() ? ""
                          : fmt::format("Sampling the negatives gives these means a standard error of up to {}.\n",
                                        joined(errors));
  }

  std::string footnote() const {
    std::string note = "Means over the splits; * marks the best.\n";
    if (std::ranges::all_of(labels_, [](const Label& label) { return label.points.size() == 1; })) return note;
    const std::optional<Tuning>& tuning = experiment_.tuning;
    const std::string by =
        tuning && !tuning->metric ? "each metric" : experiment_.metrics[tuning ? *tuning->metric : 0].name();
    if (tuning && !tuning->on_test)
      return note +
             fmt::format("Sweeps are tuned for each split by {} on validation edges; params are the usual choice.\n",
                         by);
    return note + fmt::format(
                      "Sweeps show their best point by {} on the TEST edges, which flatters them; `tune: {}` chooses "
                      "on validation edges.\n",
                      by, experiment_.metrics[0].name());
  }

  const Experiment& experiment_;
  const Results& results_;
  const Output& output_;
  std::vector<Label> labels_;
};

}  // namespace

void write_overview(const Experiment& experiment, const Results& results, const Output& output) {
  Overview(experiment, results, output).write();
}

}  // namespace kith
