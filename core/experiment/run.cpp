#include <kith/experiment/run.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "details.hpp"
#include "measurer.hpp"
#include "narrator.hpp"
#include "stopwatch.hpp"
#include "teamwork.hpp"
#include "tuner.hpp"

namespace kith {
namespace {

// A team first deals out whole sweeps, and pools their cells in the store. Then it goes through the experiment as a
// resumed run does, and computes together, by rows, whatever is still missing.
class Runner {
 public:
  Runner(const Experiment& experiment, const Resources& resources, const Observer& observer, const RunOptions& options)
      : experiment_(experiment),
        resources_(resources),
        cases_(cases_of(experiment)),
        narrator_(observer),
        libraries_(experiment),
        source_(experiment, resources, narrator_.notes()),
        store_(experiment, options, resources.team, libraries_),
        measurer_(experiment, source_, libraries_, store_, narrator_.notes()) {
    for (const Case& of : cases_) splits_ += of.splits;
    if (resources.team != nullptr) dealer_.emplace(*resources.team, options.next_ticket);
  }

  Results run() {
    if (dealer_) require_agreement(*resources_.team, outline());
    for (std::size_t pass = 0; dealer_ && pass < passes(); ++pass) {
      run_cases(pass + 1, true);
      store_.exchange();
    }
    Results results{run_cases(passes(), false), source_.hashes(), libraries_.all()};
    if (dealer_) require_agreement(*resources_.team, "finished");
    store_.finish();
    results.hashes.insert(measurer_.hashes().begin(), measurer_.hashes().end());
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

  std::string outline() {
    std::string text = fmt::format("{} {} {}", host_identity(), splits_, passes());
    for (const Case& of : cases_) text += source_.identity_of(of, of.splits, libraries_).hash;
    for (const Method& method : experiment_.methods) text += method.scores ? "" : libraries_.of(*method.grid.plugin);
    for (const Metric& metric : experiment_.metrics) text += libraries_.of(metric.plugin());
    return text;
  }

  // With `deals`, the last pass is dealt out, and what it yields is in the store alone.
  std::vector<CaseResults> run_cases(std::size_t passes, bool deals) {
    narrator_.start(static_cast<double>(splits_ * experiment_.methods.size() * passes));
    std::vector<CaseResults> all;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      CaseResults results = run_case(cases_[i], detailed_splits(experiment_, i), passes, deals);
      if (!deals) all.push_back(std::move(results));
    }
    return all;
  }

  CaseResults run_case(const Case& of, std::size_t detailed, std::size_t passes, bool deals) {
    CaseResults results{of, {of.splits, std::vector<Cells>()}};
    std::vector<Tuner> tuners;
    for (const Method& method : experiment_.methods) {
      for (std::vector<Cells>& split : results.splits)
        split.emplace_back(method.labels.size(), experiment_.metrics.size());
      if (tunes_on_test()) tuners.emplace_back(method, *experiment_.tuning, experiment_.metrics.size());
    }
    results.training_edges = results.test_edges = std::vector(of.splits, unset);
    const std::function inspect = [&](const Network& network) { results.network = facts_of(network, resources_); };
    for (std::size_t pass = 0; pass < passes; ++pass) {
      const bool dealt = deals && pass + 1 == passes;
      const bool describes = pass == 0 && !deals && (!dealer_ || resources_.team->member == 0);
      const auto visit = [&](unsigned number, const SplitSource::Make& make, const Resources& share) {
        Trial trial{of, number, source_.identity_of(of, number, libraries_), make, share, number <= detailed};
        if (dealt) trial.resources.team = nullptr;
        if (describes && number == 1) trial.split();  // for its notes, even if every cell is reused
        run_split(trial, tuners, dealt, results.splits[number - 1]);
        if (pass > 0) return;
        results.training_edges[number - 1] = trial.training_edges;
        results.test_edges[number - 1] = trial.test_edges;
      };
      source_.for_each_split(of, !dealer_, visit, experiment_.report && describes ? inspect : nullptr);
      if (dealt) return results;
      for (std::size_t method = 0; method < tuners.size(); ++method) choose_on_test(tuners[method], method, results);
    }
    if (detailed > 0) keep_shown_details(experiment_, results);
    return results;
  }

  // Splits that do not go round would leave members idle. They are left to the whole team, unless they are small and
  // there are others to fill the gaps.
  bool claim(Trial& trial, const Method& method) {
    constexpr Node large = 10'000;
    const unsigned members = resources_.team->size;
    const bool left_over = trial.number > trial.of.splits / members * members;
    if (method.scores || (left_over && splits_ < 4 * std::size_t{members}) || !dealer_.value().claim()) return false;
    return !left_over || (trial.split() != nullptr && trial.made->nodes->count() < large);
  }

  void run_split(Trial& trial, const std::vector<Tuner>& tuners, bool dealt, std::vector<Cells>& all_cells) {
    Trial validation = validation_of(trial);
    for (std::size_t i = 0; i < experiment_.methods.size(); ++i) {
      const Method& method = experiment_.methods[i];
      const std::string activity =
          fmt::format("{}, split {} of {}: {}", trial.of.title(), trial.number, trial.of.splits, method.labels[0]);
      const std::string topic = fmt::format("{} on {}", method.label_pattern, trial.of.title());
      if (narrator_.shows_progress())
        trial.resources.progress = [&](double share) { narrator_.advance(0, share, activity); };
      trial.resources.forecast = validation.resources.forecast = [&](const std::string& line) {
        narrator_.note_on(topic, fmt::format("{}, for each split: {}", topic, line));
      };
      narrator_.advance(0, 0, activity);
      if ((!tunes_on_test() || !tuners[i].done()) && (!dealt || claim(trial, method))) {
        double seconds = 0;
        const Points points = !experiment_.tuning ? all_points(method)
                              : tunes_on_test()
                                  ? tuners[i].candidates()
                                  : choose_on_validation(trial, validation, method, all_cells[i], seconds);
        seconds += measurer_.measure(trial, method, points, all_cells[i]);
        forecast_other_splits(trial, topic, dealt ? seconds / resources_.team->size : seconds);
      }
      narrator_.advance(1, 0, activity);
    }
  }

  void forecast_other_splits(const Trial& trial, const std::string& topic, double seconds) {
    const unsigned others = trial.of.splits - trial.number;
    const double rest = seconds * others * trial.resources.threads / resources_.threads;
    if (rest < long_work_seconds) return;
    narrator_.note_on("the rest of " + topic,
                      fmt::format("{}: about {} for {}", topic, rough_time(rest), counted(others, "more split")));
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

  Trial validation_of(Trial& trial) const {
    const auto make = [this, &trial] {
      if (trial.split() == nullptr) throw undefined(trial.refusal.reason);
      return std::make_shared<const Split>(source_.validation_split(trial.of, trial.number, *trial.made));
    };
    SplitIdentity identity = trial.identity;
    if (experiment_.tuning) identity.hash += " validation " + format_number(experiment_.tuning->validation);
    Trial validation{trial.of, trial.number, identity, make, trial.resources, false, true};
    validation.resources.progress = nullptr;
    return validation;
  }

  // Returns the points that were tried, and adds the time spent computing to `seconds`.
  Points choose_on_validation(const Trial& trial, Trial& validation, const Method& method, Cells& cells,
                              double& seconds) {
    Tuner tuner(method, experiment_.tuning.value(), experiment_.metrics.size());
    Cells measured(method.labels.size(), experiment_.metrics.size());
    std::set<std::size_t> tried;
    while (!tuner.done()) {
      const Points points = tuner.candidates();
      tried.insert(points.begin(), points.end());
      if (tuner.has_choice()) seconds += measurer_.measure(validation, method, points, measured);
      tuner.choose([&](std::size_t point, std::size_t metric) { return measured.at(point, metric).value; });
    }
    cells.chosen = tuner.chosen();
    cells.seconds += measured.seconds;
    cells.count += measured.count;
    cells.reused += measured.reused;
    for (const Outcome& outcome : measured.all()) {
      if (outcome.status == Outcome::Status::ok || outcome.reason.empty() || trial.is_refused()) continue;
      narrator_.note(fmt::format("{}: some points of {} have no value on the validation edges, and are not chosen: {}",
                                 trial.of.dataset->name, method.labels[0], outcome.reason));
      break;
    }
    return {tried.begin(), tried.end()};
  }

  const Experiment& experiment_;
  const Resources& resources_;
  std::vector<Case> cases_;
  std::size_t splits_ = 0;
  Narrator narrator_;
  LibraryHashes libraries_;
  SplitSource source_;
  CellStore store_;
  Measurer measurer_;
  std::optional<Dealer> dealer_;
};

}  // namespace

void for_each_network(const Experiment& experiment, const Resources& resources, const Notes& notes,
                      const std::function<void(const std::string&, const Network&)>& visit) {
  Experiment unsplit = experiment;
  unsplit.split = {};
  SplitSource source(unsplit, resources, notes);
  for (const Case& of : cases_of(unsplit)) visit(of.title(), *source.network_of(of, 0));
}

Results run_experiment(const Experiment& experiment, const Resources& resources, const Observer& observer,
                       const RunOptions& options) {
  const Stopwatch stopwatch;
  check_runnable(experiment);
  Results results = Runner(experiment, resources, observer, options).run();
  results.seconds = stopwatch.seconds();
  if (resources.team != nullptr) results.processes = resources.team->size;
  return results;
}

}  // namespace kith
