#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <cmath>

#include "checks.hpp"

namespace kith::conformance {
namespace {

constexpr const char* no_value_for_rankings = "it gave no value for the rankings of this check";

ExactRanking random_ranking(std::size_t positives, std::size_t negatives, std::uint64_t distinct_scores) {
  Random random(1);
  const auto draw = [&](std::size_t count) {
    std::vector<double> scores(count);
    for (double& score : scores) score = static_cast<double>(random.below(distinct_scores));
    return scores;
  };
  const std::vector<double> of_positives = draw(positives);
  return rank_scores(of_positives, draw(negatives), available_vector_bits());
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

// Returns whether the metric gave a value.
bool try_on(const Subject& subject, const Metric& metric, const std::string& what, const ExactRanking& ranking) {
  subject.announce(fmt::format("as {}, on {}", metric.name(), what));
  return unless_declined([&] { metric.measure(ranking); });
}

void check_metric_finite(const Subject& subject) {
  const bool tied = try_on(subject, metric_of(subject), "a ranking with many ties", random_ranking(50, 500, 8));
  const bool untied = try_on(subject, metric_of(subject), "a ranking with no ties", random_ranking(50, 500, 1'000'000));
  if (!tied && !untied) throw Skipped{no_value_for_rankings};
}

void check_metric_threads(const Subject& subject) {
  const Metric metric = metric_of(subject);
  const ExactRanking ranking = random_ranking(500, 5000, 1000);
  const bool tested = unless_declined([&] {
    const double first = metric.measure(ranking);
    parallel_for(subject.resources.with_threads(3), 300, [&](std::uint64_t /*task*/, unsigned /*worker*/) {
      if (metric.measure(ranking) != first)
        throw failure("one ranking gives different values; keep no state between calls");
    });
  });
  if (!tested) throw Skipped{no_value_for_rankings};
}

void check_metric_degenerate(const Subject& subject) {
  constexpr std::uint64_t huge = 10'000'000'000'000;
  const Metric metric = metric_of(subject);
  try_on(subject, metric, "a perfect ranking", {10, 90, {{1, 10, 0, 0}}});
  try_on(subject, metric, "the worst ranking", {10, 90, {{0, 10, 90, 0}}});
  try_on(subject, metric, "one test edge that ties with one non-edge", {1, 1, {{0, 1, 0, 1}}});
  try_on(subject, metric, "a tie of 10^13 pairs, as large networks have", {1000, huge, {{0, 1000, 0, huge}}});
}

void check_metric_ranges(const Subject& subject) {
  at_ends_of_ranges(subject.plugin, [&](const Values& point) {
    try_on(subject, metric_of(subject, point[0]), "a ranking with many ties", random_ranking(50, 500, 8));
  });
}

void check_top_only(const Subject& subject) {
  if (!subject.plugin.has_flag(KITH_TOP_ONLY) || subject.plugin.parameters().empty())
    throw Skipped{"it does not declare top_only, with a cut-off"};
  constexpr std::uint64_t cutoff = 40;
  const Metric metric = metric_of(subject, cutoff);
  const ExactRanking exact = random_ranking(50, 500, 100);
  ExactRanking sunk = exact;
  for (kith_level& level : sunk.levels) {
    if (level.above >= cutoff) level = {level.score, level.hits, exact.negatives, 0};
  }
  const bool tested = unless_declined([&] {
    if (metric.measure(exact) != metric.measure(sunk))
      throw failure(metric.name() + " changes with test edges beyond its cut-off; drop top_only");
  });
  if (!tested) throw Skipped{no_value_for_rankings};
}

void time_metric(const Subject& subject) {
  const Metric metric = metric_of(subject);
  const ExactRanking ranking = random_ranking(10'000, 100'000, 1'000'000'000);
  const double seconds = seconds_for([&] {
    if (!try_on(subject, metric, "10,000 test edges", ranking)) throw Skipped{no_value_for_rankings};
  });
  subject.detail = fmt::format("measures 10,000 test edges in {:.2f} ms", 1000 * seconds);
}

}  // namespace

std::vector<Check> metric_checks() {
  return {{"finite", check_metric_finite}, {"threads", check_metric_threads}, {"degenerate", check_metric_degenerate},
          {"ranges", check_metric_ranges}, {"top", check_top_only},           {"speed", time_metric}};
}

}  // namespace kith::conformance
