#include <kith/runtime/evaluate.hpp>
#include <kith/runtime/metric.hpp>
#include <kith/runtime/past.hpp>

namespace kith {

std::map<std::string, double> evaluate(const Split& split, std::string_view spec,
                                       const std::vector<std::string>& metrics, const Setup& setup) {
  Catalogue plugins = setup.plugins;
  const Spec index = parse_spec(plugins, Kind::index, spec);
  std::vector<Metric> known;
  known.reserve(metrics.size());
  for (const std::string& name : metrics) known.emplace_back(plugins, name);
  require_something_to_rank(split);
  const PreparedIndex prepared(*index.plugin, *split.nodes, split.train.view().with_past(Past(split).abi()),
                               {&index.values, 1}, setup.resources, setup.seed);
  const ExactRanking ranking = rank(prepared, split, setup.resources, rankings_for(known))[0];
  std::map<std::string, double> values;
  for (std::size_t i = 0; i < known.size(); ++i) values[metrics[i]] = known[i].measure(ranking);
  return values;
}

}  // namespace kith
