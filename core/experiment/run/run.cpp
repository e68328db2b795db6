#include <kith/experiment/run.hpp>
#include <kith/runtime/stopwatch.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "data/record.hpp"
#include "measurer.hpp"
#include "run_log.hpp"
#include "tuner.hpp"

namespace kith {
namespace {

// Several processes first share out whole sweeps, and pool their cells in the cache. Then they go through the
// experiment as a resumed run does, and compute together, by rows, whatever is still missing.
class Runner {
 public:
  Runner(const Experiment& experiment, const Resources& resources, const Observer& observer, const RunOptions& options)
      : experiment_(experiment),
        resources_(resources),
        executor_(*resources.executor),
        cases_(cases_of(experiment)),
        results_(empty_results(experiment)),
        log_(observer),
        libraries_(experiment),
        datasets_(experiment, resources, log_.notes()),
        cache_(options.folder, recorded_name(experiment), options.fresh, libraries_, executor_),
        measurer_(experiment, datasets_.seeds(), libraries_, cache_, log_.notes()) {
    for (const PlannedCase& of : cases_) splits_ += of.splits;
  }

  Results run() && {
    const bool is_shared = executor_.processes() > 1;
    if (is_shared) executor_.require_agreement(outline());
    for (std::size_t pass = 0; is_shared && pass < passes(); ++pass) {
      run_cases(pass + 1, true);
      cache_.exchange();
    }
    run_cases(passes(), false);
    executor_.require_agreement("finished");
    cache_.finish();
    results_.data_hashes = datasets_.hashes().by_path();
    results_.data_hashes.insert(measurer_.hashes().begin(), measurer_.hashes().end());
    results_.library_hashes = libraries_.all();
    return std::move(results_);
  }

 private:
  bool tunes_on_test() const { return experiment_.tuning && experiment_.tuning->on_test; }

  // A choice on test needs every split's result before the next stage can begin.
  std::size_t passes() const {
    std::size_t most = 1;
    for (const Method& method : experiment_.methods) most = std::max(most, method.stages.size());
    return tunes_on_test() ? most : 1;
  }

  std::string outline() {
    std::string text = fmt::format("{} {} {}", host_identity(), splits_, passes());
    for (const PlannedCase& of : cases_) text += identity_of(experiment_, datasets_, of, of.splits, libraries_).hash;
    for (const Method& method : experiment_.methods) text += method.scores ? "" : libraries_.of(*method.grid.plugin);
    for (const Metric& metric : experiment_.metrics) text += libraries_.of(metric.plugin());
    return text;
  }

  // With `queues`, the last pass is shared out, and what it yields is in the cache alone.
  void run_cases(std::size_t passes, bool queues) {
    log_.start(static_cast<double>(splits_ * experiment_.methods.size() * passes));
    for (std::size_t i = 0; i < cases_.size(); ++i) run_case(cases_[i], detailed_splits(results_, i), passes, queues);
  }

  void run_case(const PlannedCase& of, std::size_t detailed, std::size_t passes, bool queues) {
    CaseResults in_case{of};
    CaseCells cells(of.splits);
    std::vector<Tuner> tuners;
    for (const Method& method : experiment_.methods) {
      for (std::vector<Cells>& split : cells) split.emplace_back(method.labels.size(), experiment_.metrics.size());
      if (tunes_on_test()) tuners.emplace_back(method, *experiment_.tuning, experiment_.metrics.size());
    }
    std::vector<double> training_edges(of.splits, unset), test_edges(of.splits, unset);
    const std::function inspect = [&](const Network& network) { in_case.facts = facts_of(network, resources_); };
    for (std::size_t pass = 0; pass < passes; ++pass) {
      const bool queued = queues && pass + 1 == passes;
      const bool describes = pass == 0 && !queues && executor_.process() == 0;
      const auto visit = [&](SplitTask task) {
        task.identity = identity_of(experiment_, datasets_, of, task.number, libraries_);
        task.detailed = task.number <= detailed;
        if (queued) task.resources = task.resources.alone();
        if (describes && task.number == 1) task.split();  // for its notes, even if every cell is reused
        run_split(task, tuners, queued, cells[task.number - 1]);
        if (pass > 0) return;
        training_edges[task.number - 1] = task.training_edges;
        test_edges[task.number - 1] = task.test_edges;
      };
      for_each_split(datasets_, of, resources_, executor_.processes() == 1, visit,
                     experiment_.report && describes ? inspect : nullptr);
      if (queued) return;
      for (std::size_t method = 0; method < tuners.size(); ++method) choose_on_test(tuners[method], method, cells);
    }
    if (!in_case.facts.empty()) {
      in_case.facts["training_edges"] = summarise(training_edges).mean;
      in_case.facts["test_edges"] = summarise(test_edges).mean;
    }
    add_case(results_, std::move(in_case), std::move(cells));
  }

  // Splits that do not go round would leave processes idle. All work on those together, unless they are small and
  // there are others to fill the gaps.
  bool claim(SplitTask& task, const Method& method) {
    constexpr Node large = 10'000;
    const unsigned processes = executor_.processes();
    const bool left_over = task.number > task.of.splits / processes * processes;
    if (method.scores || (left_over && splits_ < 4 * std::size_t{processes}) || !executor_.claim_next()) return false;
    return !left_over || (task.split() != nullptr && task.made->nodes->count() < large);
  }

  void run_split(SplitTask& task, const std::vector<Tuner>& tuners, bool queued, std::vector<Cells>& all_cells) {
    SplitTask validation = validation_of(task);
    for (std::size_t i = 0; i < experiment_.methods.size(); ++i) {
      const Method& method = experiment_.methods[i];
      const std::string activity =
          fmt::format("{}, split {} of {}: {}", task.of.title(), task.number, task.of.splits, method.labels[0]);
      const std::string topic = fmt::format("{} on {}", method.label_pattern, task.of.title());
      if (log_.shows_progress()) task.resources.progress = [&](double share) { log_.advance(0, share, activity); };
      task.resources.forecast = validation.resources.forecast = [&](const std::string& line) {
        log_.note_on(topic, fmt::format("{}, for each split: {}", topic, line));
      };
      log_.advance(0, 0, activity);
      if ((!tunes_on_test() || !tuners[i].done()) && (!queued || claim(task, method))) {
        double seconds = 0;
        const Points points = !experiment_.tuning ? all_points(method)
                              : tunes_on_test() ? tuners[i].candidates()
                                                : choose_on_validation(task, validation, method, all_cells[i], seconds);
        seconds += measurer_.measure(task, method, points, all_cells[i]);
        forecast_other_splits(task, topic, queued ? seconds / executor_.processes() : seconds);
      }
      log_.advance(1, 0, activity);
    }
  }

  void forecast_other_splits(const SplitTask& task, const std::string& topic, double seconds) {
    const unsigned others = task.of.splits - task.number;
    const double rest = seconds * others * task.resources.threads / resources_.threads;
    if (rest < long_work_seconds) return;
    log_.note_on("the rest of " + topic,
                 fmt::format("{}: about {} for {}", topic, rough_time(rest), counted(others, "more split")));
  }

  // A point that has a value on only some splits cannot be compared by its mean.
  static void choose_on_test(Tuner& tuner, std::size_t method, CaseCells& cells) {
    if (tuner.done()) return;
    const auto summary_of = [&](std::size_t point, std::size_t metric) {
      std::vector<double> values;
      for (const std::vector<Cells>& split : cells) values.push_back(split[method].outcomes[point][metric].value);
      return summarise(values);
    };
    const Points points = tuner.candidates();
    std::size_t most = 0;
    for (const std::size_t point : points) most = std::max(most, summary_of(point, 0).count);
    tuner.choose([&](std::size_t point, std::size_t metric) {
      const Summary summary = summary_of(point, metric);
      return summary.count < most ? unset : summary.mean;
    });
    for (std::vector<Cells>& split : cells) split[method].chosen = tuner.chosen();
  }

  SplitTask validation_of(SplitTask& task) const {
    const auto make = [this, &task] {
      if (task.split() == nullptr) throw undefined(task.refusal.reason);
      return std::make_shared<const Split>(datasets_.splitter().validation_split(task.of, task.number, *task.made));
    };
    SplitTask validation{task.of, task.number, make, task.resources, task.shares_memory, task.identity};
    if (experiment_.tuning) validation.identity.hash += " validation " + format_number(experiment_.tuning->validation);
    validation.for_validation = true;
    validation.resources.progress = nullptr;
    return validation;
  }

  // Returns the points that were tried, and adds the time spent computing to `seconds`.
  Points choose_on_validation(const SplitTask& task, SplitTask& validation, const Method& method, Cells& cells,
                              double& seconds) {
    Tuner tuner(method, experiment_.tuning.value(), experiment_.metrics.size());
    Cells measured(method.labels.size(), experiment_.metrics.size());
    std::set<std::size_t> tried;
    while (!tuner.done()) {
      const Points points = tuner.candidates();
      tried.insert(points.begin(), points.end());
      if (tuner.has_choice()) seconds += measurer_.measure(validation, method, points, measured);
      tuner.choose([&](std::size_t point, std::size_t metric) { return measured.outcomes[point][metric].value; });
    }
    cells.chosen = tuner.chosen();
    cells.seconds += measured.seconds;
    cells.count += measured.count;
    cells.reused += measured.reused;
    const auto says_why = [](const Outcome& one) { return one.status != Outcome::Status::ok && !one.reason.empty(); };
    for (const std::vector<Outcome>& outcomes : measured.outcomes) {
      const auto outcome = std::ranges::find_if(outcomes, says_why);
      if (outcome == outcomes.end() || task.is_refused()) continue;
      log_.note(fmt::format("{}: some points of {} have no value on the validation edges, and are not chosen: {}",
                            task.of.dataset, method.labels[0], outcome->reason));
      break;
    }
    return {tried.begin(), tried.end()};
  }

  const Experiment& experiment_;
  const Resources& resources_;
  Executor& executor_;
  std::vector<PlannedCase> cases_;
  std::size_t splits_ = 0;
  Results results_;
  RunLog log_;
  LibraryHashes libraries_;
  Datasets datasets_;
  CellCache cache_;
  Measurer measurer_;
};

}  // namespace

void for_each_network(const Experiment& experiment, const Resources& resources, const Notes& notes,
                      const std::function<void(const std::string&, const Network&)>& visit) {
  Experiment unsplit = experiment;
  unsplit.split = {};
  RunLog log({notes});
  const Datasets datasets(unsplit, resources, log.notes());
  for (const PlannedCase& of : cases_of(unsplit)) visit(of.title(), *datasets.network(of, 0));
}

std::map<std::string, std::string> visit_splits(
    const Experiment& experiment, const Resources& resources, const Notes& notes,
    const std::function<void(const std::filesystem::path&, const Split&)>& visit) {
  RunLog log({notes});
  const Datasets datasets(experiment, resources, log.notes(), true);
  for (const PlannedCase& of : cases_of(experiment)) {
    for_each_split(datasets, of, resources, false, [&](const SplitTask& task) {
      const std::filesystem::path name = std::filesystem::path(of.dataset) / of.setting / std::to_string(task.number);
      std::shared_ptr<const Split> split;
      const std::optional<Error> error = error_from([&] { split = task.make(); });
      if (error && error->status() != KITH_UNDEFINED) throw Error(*error);
      error ? notes(fmt::format("{} is skipped: {}", name.string(), error->what())) : visit(name, *split);
    });
  }
  return datasets.hashes().by_path();
}

Results run_experiment(const Experiment& experiment, const Resources& resources, const Observer& observer,
                       const RunOptions& options) {
  const Stopwatch stopwatch;
  check_runnable(experiment);
  Results results = Runner(experiment, resources, observer, options).run();
  results.seconds = stopwatch.seconds();
  results.threads = resources.threads;
  results.processes = resources.executor->processes();
  return results;
}

}  // namespace kith
