#include <kith/runtime/metric.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/core.h>

#include <cmath>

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
  throw failure(fmt::format("the plugin {} gives a value that is NaN or infinite; tell its author", plugin().name()));
}

}  // namespace kith
