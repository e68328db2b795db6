#include <kith/results/results.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace kith {

const char* status_name(Outcome::Status status) {
  return std::array{"unvisited", "ok", "skipped", "failed"}.at(static_cast<std::size_t>(status));
}

Summary summarise(std::span<const double> values, std::span<const double> standard_errors) {
  Summary summary;
  double sum = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    sum += value;
    ++summary.count;
  }
  if (summary.count == 0) return summary;
  summary.mean = sum / static_cast<double>(summary.count);
  double squares = 0;
  for (const double value : values) squares += std::isnan(value) ? 0 : (value - summary.mean) * (value - summary.mean);
  if (summary.count > 1) summary.sd = std::sqrt(squares / static_cast<double>(summary.count - 1));
  // Each split draws its own negatives, so their variances add.
  double variance = standard_errors.empty() ? unset : 0;
  for (std::size_t i = 0; i < std::min(values.size(), standard_errors.size()); ++i)
    variance += std::isnan(values[i]) ? 0 : standard_errors[i] * standard_errors[i];
  summary.standard_error = std::sqrt(variance) / static_cast<double>(summary.count);
  return summary;
}

std::optional<std::size_t> usual_point(const ShownPoints& points) {
  std::map<std::size_t, int> votes;
  for (const std::optional<std::size_t>& point : points) {
    if (point) ++votes[*point];
  }
  if (votes.empty()) return std::nullopt;
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

std::span<const Outcome> CaseResults::outcomes_of(std::size_t metric, std::size_t point) const {
  if (point >= outcomes[metric].size()) return {};
  return outcomes[metric][point];
}

const Outcome& CaseResults::outcome(std::size_t metric, std::size_t point, std::size_t split) const {
  static const Outcome unvisited;
  const std::span<const Outcome> all = outcomes_of(metric, point);
  return split < all.size() ? all[split] : unvisited;
}

std::optional<std::size_t> CaseResults::chosen_point(std::size_t metric, std::size_t label, std::size_t split) const {
  const auto found = chosen.find({metric, label});
  return found != chosen.end() && split < found->second.size() ? found->second[split] : std::nullopt;
}

Summary CaseResults::summary(std::size_t metric, std::size_t point) const {
  const std::span<const Outcome> all = outcomes_of(metric, point);
  std::vector<double> values(all.size()), errors(all.size());
  std::ranges::transform(all, values.begin(), &Outcome::value);
  std::ranges::transform(all, errors.begin(), &Outcome::standard_error);
  return summarise(values, errors);
}

double CaseResults::fact(const std::string& column) const {
  const auto found = facts.find(column);
  return found == facts.end() ? unset : found->second;
}

std::size_t Results::add_point(std::size_t entry, const std::string& label, const std::string& params) {
  const std::size_t place = label_places_.try_emplace({entry, label}, labels.size()).first->second;
  if (place == labels.size()) labels.push_back({label, label + entries[entry].distinction, entry});
  points.push_back({place, params, coordinates_of(params)});
  return labels[place].points.emplace_back(points.size() - 1);
}

void Results::add_outcome(CaseResults& in_case, std::size_t metric, std::size_t point, std::size_t split,
                          Outcome outcome) const {
  if (outcome.is_visited() && outcome.status != Outcome::Status::ok) {
    Gap& gap = in_case.gaps[{points[point].label, status_name(outcome.status)}];
    if (gap.results++ == 0) gap.first_reason = outcome.reason;
  }
  in_case.outcomes[metric][point][split] = std::move(outcome);
}

Shown Results::shown(const CaseResults& in_case, std::size_t metric, std::size_t label) const {
  // The best has the highest mean among the points with the most splits; among equals, it is the first.
  const auto merit = [&](std::size_t point) {
    const Summary summary = in_case.summary(0, point);
    return std::pair(summary.count, summary.count == 0 ? 0 : summary.mean);
  };
  const std::size_t best = protocol.tuning ? 0 : std::ranges::max(labels[label].points, {}, merit);
  Shown shown;
  std::vector<double> errors(in_case.splits);
  std::vector<ValueWarning> warnings;
  for (std::size_t split = 0; split < in_case.splits; ++split) {
    const std::optional<std::size_t> point = protocol.tuning ? in_case.chosen_point(metric, label, split) : best;
    const Outcome outcome = point ? in_case.outcome(metric, *point, split) : Outcome();
    shown.points.push_back(point);
    shown.values.push_back(outcome.value);
    errors[split] = outcome.standard_error;
    if (outcome.status == Outcome::Status::ok) warnings.push_back(ValueWarning::parse(outcome.reason));
  }
  shown.summary = summarise(shown.values, errors);
  shown.warning = ValueWarning::mean_of(warnings);
  return shown;
}

bool Results::is_picked_on_test(std::size_t label) const {
  return labels[label].points.size() > 1 && (!protocol.tuning || protocol.tuning->on_test);
}

std::vector<std::string> Results::reasons(Outcome::Status status) const {
  std::map<std::string, Gap> groups;
  for (const CaseResults& in_case : cases) {
    for (std::size_t split = 0; split < in_case.splits; ++split) {
      for (std::size_t point = 0; point < points.size(); ++point) {
        std::size_t metric = 0;
        while (metric < metrics.size() && in_case.outcome(metric, point, split).status != status) ++metric;
        if (metric == metrics.size() || in_case.outcome(metric, point, split).reason.empty()) continue;
        Gap& group = groups[fmt::format("{} on {}", labels[points[point].label].text, in_case.dataset)];
        if (group.results++ == 0) group.first_reason = in_case.outcome(metric, point, split).reason;
      }
    }
  }
  std::vector<std::string> lines;
  lines.reserve(groups.size());
  for (const auto& [where, group] : groups)
    lines.push_back(fmt::format("{} of {}: {}", counted(group.results, "cell"), where, group.first_reason));
  return lines;
}

}  // namespace kith
