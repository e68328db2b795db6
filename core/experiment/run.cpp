#include <kith/experiment/run.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "details.hpp"
#include "score_files.hpp"
#include "split_source.hpp"
#include "tuner.hpp"

namespace kith {
namespace {

using Clock = std::chrono::steady_clock;
using Points = std::vector<std::size_t>;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Outcome outcome_of(kith_status status, std::string reason) {
  if (status == KITH_CANCELLED) throw cancellation();
  const bool skipped = status == KITH_UNDEFINED || status == KITH_NO_MEMORY;
  return {skipped ? Outcome::Status::skipped : Outcome::Status::failed, unset, std::move(reason)};
}

Points all_points(const Method& method) {
  Points points(method.labels.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

// One split of one case, or the reason that there is none.
struct Trial {
  const Case& of;
  unsigned number;
  std::shared_ptr<const Split> split;
  Outcome refusal;
  Resources resources;
  bool detailed = false;  // whether its cells keep curves and diagnostics

  void make(const SplitSource::Make& maker) {
    kith_error error{};
    const kith_status status = guarded(&error, [&] { require_something_to_rank(*(split = maker())); });
    if (status == KITH_OK) return;
    split = nullptr;
    refusal = outcome_of(status, error.message);
  }
};

class Runner {
 public:
  Runner(const Experiment& experiment, const Resources& resources, const Observer& observer)
      : experiment_(experiment),
        resources_(resources),
        observer_(observer),
        source_(experiment, resources, [this](const std::string& line) { note(line); }) {}

  Results run() {
    Results results;
    const std::vector<Case> cases = cases_of(experiment_);
    for (const Case& of : cases) steps_ += static_cast<double>(of.splits * experiment_.methods.size() * passes());
    for (const Case& of : cases)
      results.cases.push_back(run_case(of, detailed_splits(experiment_, results.cases.size())));
    results.hashes = source_.hashes();
    results.hashes.merge(score_hashes_);
    return results;
  }

 private:
  bool tunes_on_test() const { return experiment_.tuning && experiment_.tuning->on_test; }

  // A choice on test needs every split's result before the next stage can begin.
  std::size_t passes() const {
    std::size_t most = 1;
    for (const Method& method : experiment_.methods) most = std::max(most, method.stages.size());
    return tunes_on_test() ? most : 1;
  }

  CaseResults run_case(const Case& of, std::size_t detailed) {
    CaseResults results{of, {of.splits, std::vector<Cells>()}};
    std::vector<Tuner> tuners;
    for (const Method& method : experiment_.methods) {
      for (std::vector<Cells>& split : results.splits)
        split.emplace_back(method.labels.size(), experiment_.metrics.size());
      if (tunes_on_test()) tuners.emplace_back(method, *experiment_.tuning, experiment_.metrics.size());
    }
    results.training_edges = results.test_edges = std::vector(of.splits, unset);
    const auto visit = [&](unsigned number, const SplitSource::Make& make, const Resources& share) {
      Trial trial{of, number, nullptr, {}, share, number <= detailed};
      trial.make(make);
      if (trial.split) {
        results.training_edges[number - 1] = static_cast<double>(trial.split->train.view().edges());
        results.test_edges[number - 1] = static_cast<double>(trial.split->test.size());
      }
      run_split(trial, tuners, results.splits[number - 1]);
    };
    const std::function inspect = [&](const Network& network) { results.network = facts_of(network, resources_); };
    for (std::size_t pass = 0; pass < passes(); ++pass) {
      source_.for_each_split(of, true, visit, experiment_.report && pass == 0 ? inspect : nullptr);
      for (std::size_t method = 0; method < tuners.size(); ++method) choose_on_test(tuners[method], method, results);
    }
    if (detailed > 0) keep_shown_details(experiment_, results);
    return results;
  }

  void run_split(Trial& trial, const std::vector<Tuner>& tuners, std::vector<Cells>& all_cells) {
    std::optional<Trial> validation;
    for (std::size_t i = 0; i < experiment_.methods.size(); ++i) {
      const Method& method = experiment_.methods[i];
      const Clock::time_point start = Clock::now();
      const std::string activity =
          fmt::format("{}, split {} of {}: {}", trial.of.title(), trial.number, trial.of.splits, method.labels[0]);
      if (observer_.progress) trial.resources.progress = [&](double share) { report(0, share, activity); };
      report(0, 0, activity);
      if (!experiment_.tuning) {
        measure(trial, method, all_points(method), all_cells[i]);
      } else if (!tunes_on_test()) {
        measure(trial, method, choose_on_validation(trial, validation, method, all_cells[i]), all_cells[i]);
      } else if (!tuners[i].done()) {
        measure(trial, method, tuners[i].candidates(), all_cells[i]);
      }
      all_cells[i].seconds += seconds_since(start);
      report(1, 0, activity);
    }
  }

  // A point that has a value on only some splits cannot be compared by its mean.
  static void choose_on_test(Tuner& tuner, std::size_t method, CaseResults& results) {
    if (tuner.done()) return;
    const Points points = tuner.candidates();
    std::size_t most = 0;
    for (const std::size_t point : points) most = std::max(most, results.summary(method, point, 0).count);
    tuner.choose([&](std::size_t point, std::size_t metric) {
      const Summary summary = results.summary(method, point, metric);
      return summary.count < most ? unset : summary.mean;
    });
    for (std::vector<Cells>& split : results.splits) split[method].chosen = tuner.chosen();
  }

  // Returns the points that were tried.
  Points choose_on_validation(const Trial& trial, std::optional<Trial>& validation, const Method& method,
                              Cells& cells) {
    Tuner tuner(method, experiment_.tuning.value(), experiment_.metrics.size());
    Cells measured(method.labels.size(), experiment_.metrics.size());
    std::set<std::size_t> tried;
    if (tuner.has_choice() && trial.split && !validation) {
      validation.emplace(Trial{trial.of, trial.number, nullptr, {}, trial.resources});
      validation->resources.progress = nullptr;
      validation->make([&] {
        return std::make_shared<const Split>(source_.validation_split(trial.of, trial.number, *trial.split));
      });
    }
    while (!tuner.done()) {
      const Points points = tuner.candidates();
      tried.insert(points.begin(), points.end());
      if (tuner.has_choice() && validation) measure(*validation, method, points, measured);
      tuner.choose([&](std::size_t point, std::size_t metric) { return measured.at(point, metric).value; });
    }
    cells.chosen = tuner.chosen();
    for (const Outcome& outcome : measured.all()) {
      if (outcome.reason.empty()) continue;
      note(fmt::format("{}: some points of {} have no value on the validation edges, and are not chosen: {}",
                       trial.of.dataset->name, method.labels[0], outcome.reason));
      break;
    }
    return {tried.begin(), tried.end()};
  }

  // Fills in the points that have no outcome yet.
  void measure(const Trial& trial, const Method& method, Points points, Cells& cells) {
    std::erase_if(points, [&](std::size_t point) { return cells.at(point, 0).status != Outcome::Status::unvisited; });
    const std::vector<Metric>& metrics = experiment_.metrics;
    const auto fill = [&](std::size_t place, const Outcome& outcome) {
      for (std::size_t metric = 0; metric < metrics.size(); ++metric) cells.at(points[place], metric) = outcome;
    };
    const auto ranked = [&](std::size_t place, const ExactRanking& ranking) {
      if (trial.detailed) cells.details[points[place]] = {thinned_curve(ranking), ranking.diagnostics};
      for (const Plugin* const other : ranking.reached) cells.reached.insert(other->name());
      for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
        Outcome& outcome = cells.at(points[place], metric);
        kith_error error{};
        const kith_status status = guarded(&error, [&] {
          outcome = {Outcome::Status::ok, metrics[metric].measure(ranking)};
        });
        if (status != KITH_OK) outcome = outcome_of(status, error.message);
      }
    };
    if (points.empty()) return;
    if (!trial.split) {
      for (std::size_t place = 0; place < points.size(); ++place) fill(place, trial.refusal);
    } else if (method.scores) {
      kith_error error{};
      const kith_status status = guarded(&error, [&] { ranked(0, rank_from_file(trial, *method.scores)); });
      if (status != KITH_OK) fill(0, outcome_of(status, error.message));
    } else {
      std::vector<Values> values;
      for (const std::size_t point : points) values.push_back(method.grid.points[point]);
      rank_sweep(*method.grid.plugin, values, *trial.split, trial.resources,
                 source_.seed_of(trial.of, trial.number, method.index_name()), ranked,
                 [&](std::size_t place, const Error& error) { fill(place, outcome_of(error.status(), error.what())); });
    }
  }

  ExactRanking rank_from_file(const Trial& trial, const ScoreFiles& scores) {
    const std::filesystem::path path = locate(experiment_, score_file(scores, trial.of, trial.number));
    const PairFile file(path, trial.resources, scores.column);
    if (trial.number == 1) note(file.note());
    {
      const std::lock_guard lock(mutex_);
      score_hashes_[path] = file.hash();
    }
    return rank_score_file(file, *trial.split, scores.missing_last);
  }

  void note(const std::string& line) {
    const std::lock_guard lock(mutex_);
    if (noted_.insert(line).second) observer_.notes(line);
  }

  void report(int finished, double share, const std::string& activity) {
    if (!observer_.progress) return;
    const std::lock_guard lock(mutex_);
    steps_done_ += finished;
    observer_.progress((steps_done_ + share) / steps_, activity);
  }

  const Experiment& experiment_;
  const Resources& resources_;
  const Observer& observer_;
  std::mutex mutex_;
  std::set<std::string> noted_;
  std::map<std::string, std::string> score_hashes_;
  double steps_ = 0, steps_done_ = 0;
  SplitSource source_;
};

void check_runnable(const Experiment& experiment) {
  if (experiment.methods.empty())
    throw invalid(fmt::format("the experiment {} has no `indices`; add, say, `indices: [ra]`", quote(experiment.name)));
  check_files_exist(experiment);
}

}  // namespace

void check_inputs(const Experiment& experiment, const Resources& resources, const Notes& notes) {
  check_runnable(experiment);
  const SplitSource source(experiment, resources, notes);
}

void for_each_network(const Experiment& experiment, const Resources& resources, const Notes& notes,
                      const std::function<void(const std::string&, const Network&)>& visit) {
  Experiment unsplit = experiment;
  unsplit.split = {};
  SplitSource source(unsplit, resources, notes);
  for (const Case& of : cases_of(unsplit)) visit(of.title(), *source.network_of(of, 0));
}

Results run_experiment(const Experiment& experiment, const Resources& resources, const Observer& observer) {
  const Clock::time_point start = Clock::now();
  check_runnable(experiment);
  Results results = Runner(experiment, resources, observer).run();
  results.seconds = seconds_since(start);
  return results;
}

}  // namespace kith
