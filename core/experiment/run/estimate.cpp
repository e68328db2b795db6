#include <kith/experiment/estimate.hpp>
#include <kith/runtime/estimate.hpp>
#include <kith/runtime/stopwatch.hpp>

#include <algorithm>
#include <cmath>

#include "run_log.hpp"
#include "schedule.hpp"
#include "tuner.hpp"

namespace kith {
namespace {

// The points of one sweep, and how many such sweeps a split takes.
std::pair<std::vector<std::size_t>, double> sweeps_of(const Experiment& experiment, const Method& method) {
  if (!experiment.tuning) return {all_points(method), 1};
  const Tuner tuner(method, *experiment.tuning, experiment.metrics.size());
  const auto stages = static_cast<double>(std::max<std::size_t>(method.stages.size(), 1));
  return {tuner.candidates(), tuner.has_choice() && !experiment.tuning->on_test ? 2 * stages : stages};
}

// As in a run, a sweep that fails is tried again at half the size.
void dry_run(const Experiment& experiment, const Split& split, const Resources& resources, MethodEstimate& cost) {
  const Grid& grid = cost.method->grid;
  const auto [places, sweeps] = sweeps_of(experiment, *cost.method);
  const std::vector<Values> points = points_at(grid.points, places);
  const std::vector<Values> first = points_at(points, grid.plugin->sweeps_among(points).at(0));
  const RankingsWanted wanted = rankings_for(experiment.metrics);
  for (std::size_t count = std::min<std::size_t>(first.size(), 256); count > 0; count /= 2) {
    std::vector<Values> sample;
    for (std::size_t i = 0; i < count; ++i) sample.push_back(first[i * first.size() / count]);
    Estimate found{};
    const auto work = [&](const Resources& sampling) {
      rank(PreparedIndex(*grid.plugin, *split.nodes, split.train.view(), sample, sampling, experiment.seed), split,
           sampling, wanted);
    };
    const std::size_t listed =
        split.negatives && !wanted.of_nodes && !wanted.of_edges ? split.test.size() + split.negatives->size() : 0;
    const std::optional<Error> error = error_from([&] { found = estimate(resources, work, listed); });
    cost.obstacle = error ? outcome_of(*error).reason : "";
    if (error) continue;
    cost.seconds =
        found.seconds * sweeps * cost.of.splits * static_cast<double>(points.size()) / static_cast<double>(count);
    cost.bytes = found.bytes;
    return;
  }
}

}  // namespace

RunEstimate estimate_experiment(const Experiment& experiment, const Resources& resources, const Notes& notes) {
  check_runnable(experiment);
  const Stopwatch reading;
  RunLog log({notes});
  const Datasets datasets(experiment, resources, log.notes());
  RunEstimate total{{}, reading.seconds()};
  for (const PlannedCase& of : cases_of(experiment)) {
    for_each_split(datasets, of, resources, false, [&](SplitTask task) {
      if (task.number > 1) return;
      const Stopwatch splitting;
      const Split* const split = task.split();
      total.seconds += splitting.seconds() * of.splits;
      for (const Method& method : experiment.methods) {
        MethodEstimate& cost =
            total.methods.emplace_back(MethodEstimate{of, &method, unset, unset, task.refusal.reason});
        if (split != nullptr && method.outside_files() == nullptr) dry_run(experiment, *split, resources, cost);
        total.seconds += std::fmax(cost.seconds, 0);
        total.bytes = std::fmax(total.bytes, cost.bytes);
      }
    });
  }
  return total;
}

}  // namespace kith
