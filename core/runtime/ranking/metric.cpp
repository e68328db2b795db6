#include <kith/runtime/metric.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace kith {

Metric::Metric(Catalogue& catalogue, std::string_view text) {
  const std::size_t at = text.find('@');
  const Plugin& plugin = catalogue.find(Kind::metric, trimmed(text.substr(0, at)));
  spec_ = {&plugin, plugin.defaults()};
  name_ = plugin.name();
  if (at == std::string_view::npos) {
    if (spec_.values.empty() || !std::isnan(spec_.values[0])) return;
    throw invalid(fmt::format("{0} needs a cut-off; write {0}@100, or {0}@test for the number of test edges", name_));
  }
  if (spec_.values.empty()) throw invalid(fmt::format("{0} takes no cut-off; write {0} alone", name_));
  const std::string cutoff = lower_case(trimmed(text.substr(at + 1)));
  at_test_ = cutoff == "test";
  if (!at_test_) {
    spec_.values[0] = parse_value(plugin.parameters()[0], cutoff);
    plugin.check(spec_.values);
  }
  name_ += fmt::format("@{}", at_test_ ? cutoff : format_value(plugin.parameters()[0], spec_.values[0]));
}

double Metric::measure(const ExactRanking& ranking) const {
  Values values = spec_.values;
  if (at_test_) values[0] = static_cast<double>(ranking.positives);
  const kith_ranking view{sizeof view, ranking.positives, ranking.negatives, ranking.levels.size(),
                          ranking.levels.data()};
  const kith_metric& functions = plugin().metric();
  double result = unset;
  call_checked([&](kith_error* error) { return functions.measure(&functions, &view, values.data(), &result, error); });
  if (std::isfinite(result)) return result;
  throw plugin().misbehaviour("gives a value that is NaN or infinite");
}

double Metric::standard_error(const ExactRanking& ranking, std::uint64_t non_edges) const {
  const std::uint64_t groups = std::min<std::uint64_t>(32, ranking.negatives);
  if (groups < 2) return unset;
  // The negatives are known only by their places in the ranking. Each group has those places, ascending.
  std::vector<std::uint8_t> group_at(ranking.negatives);
  for (std::size_t place = 0; place < group_at.size(); ++place)
    group_at[place] = static_cast<std::uint8_t>(place % groups);
  Random(1).shuffle(group_at);
  std::vector<std::vector<std::uint64_t>> places(groups);
  for (std::size_t place = 0; place < group_at.size(); ++place) places[group_at[place]].push_back(place);

  std::vector<double> values;
  for (const std::vector<std::uint64_t>& left_out : places) {
    ExactRanking rest{ranking.positives, ranking.negatives - left_out.size(), ranking.levels};
    std::size_t before = 0;
    std::size_t through = 0;
    for (kith_level& level : rest.levels) {
      while (before < left_out.size() && left_out[before] < level.above) ++before;
      while (through < left_out.size() && left_out[through] < level.above + level.tied) ++through;
      level.above -= before;
      level.tied -= through - before;
    }
    values.push_back(measure(rest));
  }
  const auto count = static_cast<double>(groups);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double unseen =
      1 - static_cast<double>(ranking.negatives) / static_cast<double>(std::max(non_edges, ranking.negatives));
  return std::sqrt(squares * (count - 1) / count * unseen);
}

}  // namespace kith
