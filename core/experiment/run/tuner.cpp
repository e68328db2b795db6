#include "tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace kith {

std::vector<std::size_t> all_points(const Method& method) {
  std::vector<std::size_t> points(method.labels.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

Tuner::Tuner(const Method& method, const Tuning& tuning, std::size_t metrics)
    : method_(method),
      metric_(tuning.metric),
      labels_(method.points_by_label()),
      chosen_(labels_.size(), std::vector<std::optional<std::size_t>>(metrics)) {}

// This stage's parameter ranges over its values, and later stages' wait at their defaults. All others are free in the
// first stage, and stay as they were chosen after it.
bool Tuner::is_in_stage(const Values& point, const std::optional<std::size_t>& before) const {
  if (method_.stages.empty()) return true;
  const Grid& grid = method_.grid;
  for (std::size_t parameter = 0; parameter < point.size(); ++parameter) {
    if (!grid.swept[parameter]) continue;
    const auto stage = static_cast<std::size_t>(std::ranges::find(method_.stages, parameter) - method_.stages.begin());
    const double value = point[parameter];
    const bool waits = stage > stage_ && stage < method_.stages.size();
    const bool fits = stage == stage_ ? std::ranges::count(grid.axes[parameter], value) > 0
                      : waits         ? value == grid.plugin->parameters()[parameter].abi.preset
                                      : stage_ == 0 || (before && value == grid.points[*before][parameter]);
    if (!fits) return false;
  }
  return true;
}

std::vector<std::size_t> Tuner::candidates(std::size_t label, std::size_t metric) const {
  std::vector<std::size_t> points;
  if (stage_ > 0 && !chosen_[label][metric]) return points;
  std::ranges::copy_if(labels_[label], std::back_inserter(points), [&](std::size_t point) {
    return is_in_stage(method_.grid.points[point], chosen_[label][metric]);
  });
  return points;
}

std::vector<std::size_t> Tuner::candidates() const {
  std::set<std::size_t> all;
  for (std::size_t label = 0; label < labels_.size(); ++label) {
    for (std::size_t metric = 0; metric < chosen_[label].size(); ++metric) {
      for (const std::size_t point : candidates(label, metric)) all.insert(point);
    }
  }
  return {all.begin(), all.end()};
}

void Tuner::choose(const std::function<double(std::size_t, std::size_t)>& value_of) {
  for (std::size_t label = 0; label < labels_.size(); ++label) {
    for (std::size_t metric = 0; metric < chosen_[label].size(); ++metric) {
      std::optional<std::size_t> best;
      double highest = -HUGE_VAL;
      for (const std::size_t point : candidates(label, metric)) {
        const double value = value_of(point, metric_.value_or(metric));
        if (!(value > highest)) continue;
        highest = value;
        best = point;
      }
      chosen_[label][metric] = labels_[label].size() == 1 ? labels_[label][0] : best;
    }
  }
  ++stage_;
}

}  // namespace kith
