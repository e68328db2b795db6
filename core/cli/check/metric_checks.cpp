#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <cmath>

#include "checks.hpp"

namespace kith::cli {
namespace {

ExactRanking random_ranking(std::size_t positives, std::size_t negatives, std::uint64_t distinct_scores) {
  Random random(1);
  const auto draw = [&](std::size_t count) {
    std::vector<double> scores(count);
    for (double& score : scores) score = static_cast<double>(random.below(distinct_scores));
    return scores;
  };
  const std::vector<double> hits = draw(positives);
  return rank_scores(hits, draw(negatives));
}

// A cut-off that has no default stands for the number of test edges.
Metric metric_of(const Subject& subject, double cutoff = unset) {
  Catalogue catalogue = subject.plugin.catalogue();
  const Values defaults = subject.plugin.defaults();
  const bool needs_cutoff = !defaults.empty() && std::isnan(defaults[0]);
  const std::string suffix = !std::isnan(cutoff) ? "@" + format_value(subject.plugin.parameters()[0], cutoff)
                             : needs_cutoff      ? "@test"
                                                 : "";
  return {catalogue, subject.plugin.name() + suffix};
}

void try_on(const Subject& subject, const Metric& metric, const std::string& what, const ExactRanking& ranking) {
  subject.doing(fmt::format("as {}, on {}", metric.name(), what));
  unless_declined([&] { metric.measure(ranking); });
}

std::string check_metric_finite(const Subject& subject) {
  try_on(subject, metric_of(subject), "a ranking with many ties", random_ranking(50, 500, 8));
  try_on(subject, metric_of(subject), "a ranking with no ties", random_ranking(50, 500, 1'000'000));
  return "";
}

std::string check_metric_threads(const Subject& subject) {
  const Metric metric = metric_of(subject);
  const ExactRanking ranking = random_ranking(500, 5000, 1000);
  unless_declined([&] {
    const double first = metric.measure(ranking);
    parallel_for(subject.resources.with_threads(3), 300, [&](std::uint64_t /*task*/, unsigned /*worker*/) {
      if (metric.measure(ranking) != first)
        throw failure("one ranking gives different values; keep no state between calls");
    });
  });
  return "";
}

std::string check_metric_degenerate(const Subject& subject) {
  constexpr std::uint64_t huge = 10'000'000'000'000;
  const Metric metric = metric_of(subject);
  try_on(subject, metric, "a perfect ranking", {10, 90, {{1, 10, 0, 0}}});
  try_on(subject, metric, "the worst ranking", {10, 90, {{0, 10, 90, 0}}});
  try_on(subject, metric, "one test edge that ties with one non-edge", {1, 1, {{0, 1, 0, 1}}});
  try_on(subject, metric, "a tie of 10^13 pairs, as large networks have", {1000, huge, {{0, 1000, 0, huge}}});
  return "";
}

std::string check_metric_ranges(const Subject& subject) {
  for (const Values& point : ends_of_ranges(subject.plugin, subject.plugin.defaults()))
    try_on(subject, metric_of(subject, point[0]), "a ranking with many ties", random_ranking(50, 500, 8));
  return "";
}

std::string time_metric(const Subject& subject) {
  const Metric metric = metric_of(subject);
  const ExactRanking ranking = random_ranking(10'000, 100'000, 1'000'000'000);
  const double seconds = seconds_for([&] { try_on(subject, metric, "10,000 test edges", ranking); });
  return fmt::format("measures 10,000 test edges in {:.2f} ms", 1000 * seconds);
}

}  // namespace

std::span<const Check> metric_checks() {
  static constexpr std::array checks{Check{"finite", check_metric_finite}, Check{"threads", check_metric_threads},
                                     Check{"degenerate", check_metric_degenerate}, Check{"ranges", check_metric_ranges},
                                     Check{"speed", time_metric}};
  return checks;
}

}  // namespace kith::cli
