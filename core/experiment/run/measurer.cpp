#include "measurer.hpp"

#include <kith/io/files.hpp>
#include <kith/runtime/stopwatch.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "data/record.hpp"
#include "score_files.hpp"

namespace kith {
namespace {

void fill(Cells& cells, std::size_t point, CellRecord record) {
  for (std::size_t metric = 0; metric < record.measurements.size(); ++metric)
    cells.outcomes[point][metric] = std::move(record.measurements[metric].outcome);
  ++cells.count;
  cells.seconds += record.seconds;
  if (!record.ranked) return;
  for (const CellRecord::Dependency& on : record.dependencies) cells.called.insert(on.index);
  if (!record.details.curve.empty()) cells.details[point] = std::move(record.details);
}

ValueWarning warning_on(const Metric& metric, const ExactRanking& all) {
  ValueWarning warning{.ranks_nothing = true};
  double positives = 0;
  metric.for_each_ranking(all, [&](const kith_ranking& ranking, double times) {
    const kith_level &first = ranking.levels[0], &last = ranking.levels[ranking.level_count - 1];
    // One of many rankings may well have its test edges last.
    warning.ranks_nothing &=
        (first.tied > 0 || metric.scope() != Metric::Scope::whole) && first.above + first.tied == ranking.negatives;
    warning.unscored += last.score == no_score ? times * static_cast<double>(last.hits) : 0;
    positives += times * static_cast<double>(ranking.positives);
  });
  warning.unscored /= positives;
  return warning;
}

// Lack of memory and faults may be gone by the next run.
bool is_final(const Error& error) { return error.status() == KITH_UNDEFINED; }

}  // namespace

// The points of one method that have to be computed on one split.
struct Measurer::Sweep {
  SplitTask& task;
  const Method& method;
  Cells& cells;
  bool knows_code = false;
  Points points = {};
  std::vector<std::string> keys = {};
  Stopwatch since_last = {};
  std::optional<PairFile> scores = {};
  std::optional<NodeVectorFile> vectors = {};
};

Measurer::Measurer(const Experiment& experiment, const Seeds& seeds, LibraryHashes& libraries, CellCache& cache,
                   Notes notes)
    : experiment_(experiment),
      seeds_(seeds),
      libraries_(libraries),
      cache_(cache),
      notes_(std::move(notes)),
      wanted_(rankings_for(experiment.metrics)) {
  for (const Metric& metric : experiment.metrics) {
    const std::string hash = libraries.of(metric.plugin());
    metrics_.push_back(metric.name() + " " + hash);
    knows_metrics_ = knows_metrics_ && !hash.empty();
  }
}

double Measurer::measure(SplitTask& task, const Method& method, const Points& points, Cells& cells) {
  Outcome refusal;
  Sweep sweep{task, method, cells};
  const std::string code = read_outside_files(sweep, refusal);
  sweep.knows_code = !code.empty();
  const std::string stem = fmt::format("{} {} {} ", task.identity.hash, method.index_name(), code);
  for (const std::size_t point : points) {
    if (cells.outcomes[point][0].is_visited()) continue;
    std::string key = hash_bytes(stem + method.params(point));
    if (reuse(sweep, point, key)) continue;
    sweep.points.push_back(point);
    sweep.keys.push_back(std::move(key));
  }
  if (sweep.points.empty()) return 0;
  if (task.split() == nullptr) refusal = task.refusal;
  task.resources.executor->require_agreement(fmt::format("{} {} {}", sweep.keys[0], sweep.keys.size(), refusal.reason));
  const Stopwatch stopwatch;
  if (!refusal.is_visited()) {
    compute(sweep);
  } else {
    for (const std::size_t point : sweep.points) fill(cells, point, record_of(method, refusal));
  }
  return stopwatch.seconds();
}

std::string Measurer::read_outside_files(Sweep& sweep, Outcome& refusal) {
  SplitTask& task = sweep.task;
  const Method& method = sweep.method;
  std::string code = method.scores ? fmt::format("{} {} {}", method.scores->missing_last, method.scores->column,
                                                 reading_record(method.scores->options))
                                   : libraries_.of(*method.grid.plugin);
  const DataFile* const pattern = method.outside_files();
  if (pattern == nullptr) return code;
  if (task.split() == nullptr) return "";
  std::string hash;
  const std::optional<Error> error = error_from([&] {
    const std::filesystem::path path = locate(experiment_, file_of_split(*pattern, task.of, task.number));
    if (method.scores) {
      const PairOptions options{method.scores->options, task.of.source->options, is_node_of(*task.made->nodes)};
      sweep.scores = in_experiment(*pattern, false,
                                   [&] { return PairFile(path, task.resources, method.scores->column, options); });
    } else {
      sweep.vectors = read_node_vectors(path, *task.made->nodes, task.resources);
    }
    if (task.number == 1) notes_(sweep.scores ? sweep.scores->note() : sweep.vectors->note);
    const std::lock_guard lock(mutex_);
    hash = hashes_[path] = sweep.scores ? sweep.scores->hash() : sweep.vectors->hash;
  });
  if (error) task.retry_alone_if_short(*error);
  if (error) refusal = outcome_of(*error);
  return error || code.empty() ? "" : hash + " " + code;
}

// A cell serves if it has all that this run wants of it, and gives no more than that.
bool Measurer::reuse(Sweep& sweep, std::size_t point, const std::string& key) {
  std::optional<CellCache::Found> found = cache_.find(key);
  if (!found) return false;
  CellRecord& record = found->record;
  if (!sweep.task.detailed) record.details = {};
  if (!wanted_.whole) record.details = {};
  if (sweep.task.detailed && wanted_.whole && record.ranked && record.details.curve.empty()) return false;
  const std::vector<CellRecord::Measurement> kept = std::exchange(record.measurements, {});
  for (const std::string& metric : metrics_) {
    const auto measurement = std::ranges::find(kept, metric, &CellRecord::Measurement::metric);
    if (measurement == kept.end()) return false;
    record.measurements.push_back(*measurement);
  }
  sweep.task.training_edges = record.training_edges;
  sweep.task.test_edges = record.test_edges;
  if (found->earlier) ++sweep.cells.reused;
  fill(sweep.cells, point, std::move(record));
  return true;
}

void Measurer::compute(Sweep& sweep) {
  const SplitTask& task = sweep.task;
  const Method& method = sweep.method;
  const auto ranked = [&](std::size_t place, const ExactRanking& ranking) { measure_ranking(sweep, place, ranking); };
  const auto refused = [&](std::size_t place, const Error& error) {
    task.retry_alone_if_short(error);
    finish(sweep, place, record_of(method, outcome_of(error)), is_final(error));
  };
  sweep.since_last = {};
  if (method.scores) {
    ExactRanking ranking;
    const std::optional<Error> error = error_from([&] {
      ranking = rank_score_file(*sweep.scores, *task.made, method.scores->missing_last, wanted_, task.resources);
    });
    return error ? refused(0, *error) : ranked(0, ranking);
  }
  std::optional<Split> with_vectors;
  if (sweep.vectors) {
    auto nodes = std::make_shared<Nodes>(*task.made->nodes);
    nodes->set_attributes(std::move(sweep.vectors->rows));
    with_vectors.emplace(*task.made).nodes = std::move(nodes);
  }
  if (const std::string note = note_on_direction(*method.grid.plugin, *task.made->nodes); !note.empty()) notes_(note);
  rank_sweep(*method.grid.plugin, points_at(method.grid.points, sweep.points),
             with_vectors ? *with_vectors : *task.made, task.resources,
             seeds_.of_split(task.of, task.number, method.index_name()), ranked, refused, wanted_);
}

void Measurer::measure_ranking(Sweep& sweep, std::size_t place_in_sweep, const ExactRanking& ranking) {
  const SplitTask& task = sweep.task;
  CellRecord record;
  record.ranked = true;
  if (task.detailed && wanted_.whole) record.details = {thinned_curve(ranking), ranking.diagnostics};
  for (const Plugin* const other : ranking.reached)
    record.dependencies.push_back({other->name(), libraries_.of(*other)});
  record.measurements.resize(metrics_.size());
  // Only a standard error takes long enough to pay for a thread.
  const bool sampled = task.made->negatives && !task.for_validation;
  const Resources resources = task.resources.inner().with_threads(sampled ? task.resources.threads : 1);
  std::atomic<bool> settled = true;
  parallel_for(resources, metrics_.size(), [&](std::uint64_t place, unsigned /*worker*/) {
    const Metric& metric = experiment_.metrics[place];
    Outcome outcome{Outcome::Status::ok, unset, warning_on(metric, ranking).text()};
    if (const std::optional<Error> error = error_from([&] { outcome.value = metric.measure(ranking); })) {
      outcome = outcome_of(*error);
      if (!is_final(*error)) settled = false;
    } else if (sampled) {
      // A metric that has no value on a part of the sample keeps its value on the whole.
      error_from([&] { outcome.standard_error = metric.standard_error(ranking, task.made->non_edges()); });
    }
    record.measurements[place] = {metrics_[place], outcome};
  });
  finish(sweep, place_in_sweep, std::move(record), settled);
}

CellRecord Measurer::record_of(const Method& method, const Outcome& refusal) {
  CellRecord record;
  for (const std::string& metric : metrics_) record.measurements.push_back({metric, refusal});
  if (method.scores) return record;
  // An error does not say which indices were called on the way to it.
  for (const Plugin* const other : libraries_.loaded()) {
    if (other->kind() == Kind::index) record.dependencies.push_back({other->name(), libraries_.of(*other)});
  }
  return record;
}

void Measurer::finish(Sweep& sweep, std::size_t place, CellRecord record, bool may_last) {
  record.key = sweep.keys[place];
  record.sweep = sweep.keys[0].substr(0, 12);
  record.seconds = std::exchange(sweep.since_last, {}).seconds();
  record.training_edges = sweep.task.training_edges;
  record.test_edges = sweep.task.test_edges;
  const bool knows_code = sweep.knows_code && knows_metrics_ && sweep.task.identity.knows_code &&
                          std::ranges::none_of(record.dependencies, [](const auto& on) { return on.hash.empty(); });
  cache_.keep(record, may_last && knows_code, sweep.task.resources.executor->processes() > 1);
  fill(sweep.cells, sweep.points[place], std::move(record));
}

}  // namespace kith
