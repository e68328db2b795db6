#include <kith/io/lists.hpp>
#include <kith/runtime/generate.hpp>
#include <kith/runtime/statistics.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands.hpp"

namespace kith::cli {

int stats_command(Context& context) {
  Destination destination(context.arguments, context.arguments.out, context.console);
  std::vector<std::pair<std::string, Statistics>> networks;
  const auto describe = [&](const std::string& name, const Network& network) {
    networks.emplace_back(name, statistics_of(network, context.resources));
  };
  ReadOptions reading = context.arguments.reading;
  reading.want_only(0);
  reading.wants_hash = false;
  for (const std::string& path : context.arguments.inputs) {
    if (is_experiment_file(path)) {
      const Experiment experiment = context.load(path);
      refuse_to_replace(context.arguments.out, input_files(experiment));
      for_each_network(experiment, context.resources, context.notes(), describe);
    } else {
      describe(network_name(path), context.noted(read_network(path, reading, context.resources)));
    }
  }
  std::vector<std::string> columns{"network",    "nodes",         "edges",         "mean_degree",
                                   "max_degree", "components",    "diameter",      "mean_distance",
                                   "clustering", "assortativity", "heterogeneity", "distances"};
  const bool any_directed =
      std::ranges::any_of(networks, [](const auto& named) { return !std::isnan(named.second.reciprocity); });
  if (any_directed) columns.emplace_back("reciprocity");
  TableWriter table(destination.format(), columns, destination.output());
  for (const auto& [name, found] : networks) {
    table.text(name).number(found.nodes).number(static_cast<double>(found.edges)).number(found.mean_degree);
    table.number(found.max_degree).number(found.components).number(found.diameter).number(found.mean_distance);
    table.number(found.clustering).number(found.assortativity).number(found.heterogeneity);
    table.text(found.exact_distances ? "exact" : "estimated");
    if (any_directed) table.number(found.reciprocity);
  }
  table.finish();
  destination.commit();
  return 0;
}

int generate_command(Context& context) {
  const Arguments& arguments = context.arguments;
  const Spec spec = parse_spec(context.catalogue, Kind::generator, joined(arguments.inputs, " "));
  Destination destination(arguments, arguments.out, context.console);
  const Network network = generate(spec, arguments.seed, context.resources);
  write_edges(*network.nodes, network.edges, destination.format(), destination.output(), context.resources);
  destination.commit();

  std::vector<bool> linked(network.nodes->count());
  for (const auto [x, y] : network.edges) linked[x] = linked[y] = true;
  const auto isolated = static_cast<std::uint64_t>(std::count(linked.begin(), linked.end(), false));
  context.console.note(
      fmt::format("{} {}: {}, {}{}", spec.plugin->name(), spec.plugin->describe(spec.values),
                  counted(linked.size(), "node"), counted(network.edges.size(), "edge"),
                  isolated == 0 ? "" : fmt::format("; the list lacks {} with no edge", counted(isolated, "node"))));
  return 0;
}

}  // namespace kith::cli
