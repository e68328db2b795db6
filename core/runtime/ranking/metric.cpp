#include <kith/runtime/metric.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace kith {

Metric::Metric(Catalogue& catalogue, std::string_view text) {
  std::string suffix;
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    suffix = "/" + lower_case(trimmed(text.substr(slash + 1)));
    if (suffix != "/node" && suffix != "/edge") {
      throw invalid(fmt::format("{} must end in /node or /edge, as recall@20/node and mrr/edge do", quote(text)));
    }
    scope_ = suffix == "/node" ? Scope::node : Scope::edge;
    text = text.substr(0, slash);
  }
  const std::size_t at = text.find('@');
  const Plugin& plugin = catalogue.find(Kind::metric, trimmed(text.substr(0, at)));
  spec_ = {&plugin, plugin.defaults()};
  name_ = plugin.name();
  if (at == std::string_view::npos) {
    if (!spec_.values.empty() && std::isnan(spec_.values[0])) {
      throw invalid(fmt::format("{0} needs a cut-off; write {0}@100{1}, or {0}@test{1} for the number of test edges",
                                name_, suffix));
    }
    name_ += suffix;
    return;
  }
  if (spec_.values.empty()) throw invalid(fmt::format("{0} takes no cut-off; write {0} alone", name_));
  const std::string cutoff = lower_case(trimmed(text.substr(at + 1)));
  at_test_ = cutoff == "test";
  if (!at_test_) {
    spec_.values[0] = parse_value(plugin.parameters()[0], cutoff);
    plugin.check(spec_.values);
  }
  name_ += fmt::format("@{}", at_test_ ? cutoff : format_value(plugin.parameters()[0], spec_.values[0])) + suffix;
}

RankingsWanted rankings_for(std::span<const Metric> metrics) {
  RankingsWanted wanted{.whole = false, .depth = 1};
  for (const Metric& metric : metrics) {
    (metric.scope_ == Metric::Scope::whole  ? wanted.whole
     : metric.scope_ == Metric::Scope::node ? wanted.of_nodes
                                            : wanted.of_edges) = true;
    if (metric.scope_ == Metric::Scope::whole) continue;
    const Values& values = metric.spec_.values;
    const bool has_depth =
        metric.plugin().has_flag(KITH_TOP_ONLY) && !metric.at_test_ && !values.empty() && values[0] < max_nodes;
    wanted.depth = std::max(wanted.depth,
                            has_depth ? static_cast<std::uint64_t>(std::max(1.0, std::ceil(values[0]))) : UINT64_MAX);
  }
  return wanted;
}

void Metric::for_each_ranking(const ExactRanking& all,
                              const std::function<void(const kith_ranking&, double)>& visit) const {
  if (scope_ == Scope::whole) {
    if (all.levels.empty()) return;
    return visit({sizeof(kith_ranking), all.positives, all.negatives, all.levels.size(), all.levels.data()}, 1);
  }
  const bool has_own = scope_ == Scope::edge && all.of_edges.size() > 0;
  const SmallRankings& rankings = has_own ? all.of_edges : all.of_nodes;
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    const kith_ranking ranking = rankings[i];
    if (ranking.negatives == 0) continue;
    if (scope_ == Scope::node) {
      visit(ranking, 1);
      continue;
    }
    for (const kith_level& level : std::span(ranking.levels, ranking.level_count)) {
      const kith_level alone{level.score, 1, level.above, level.tied};
      visit({sizeof(kith_ranking), 1, ranking.negatives, 1, &alone}, static_cast<double>(level.hits));
    }
  }
}

double Metric::measure(const ExactRanking& ranking) const {
  Values values = spec_.values;
  const kith_metric& functions = plugin().metric();
  double sum = 0;
  double count = 0;
  for_each_ranking(ranking, [&](const kith_ranking& one, double times) {
    if (at_test_) values[0] = static_cast<double>(one.positives);
    double result = unset;
    call_checked([&](kith_error* error) { return functions.measure(&functions, &one, values.data(), &result, error); });
    if (!std::isfinite(result)) throw plugin().misbehaviour("gives a value that is NaN or infinite");
    sum += times * result;
    count += times;
  });
  if (count == 0) throw undefined(name_ + " has no ranking with both a test edge and a non-edge to measure");
  return sum / count;
}

double Metric::standard_error(const ExactRanking& ranking, std::uint64_t non_edges) const {
  const std::uint64_t groups = std::min<std::uint64_t>(32, ranking.negatives);
  if (groups < 2 || scope_ != Scope::whole) return unset;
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
