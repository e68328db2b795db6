#include <kith/io/split_files.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands.hpp"

namespace kith::cli {
namespace {

// Empty if there is none.
std::filesystem::path nodes_file(const Arguments& arguments) {
  std::filesystem::path beside = arguments.inputs[0];
  if (!arguments.nodes.empty() || beside.extension() != ".train") return arguments.nodes;
  return std::filesystem::exists(beside.replace_extension(".nodes")) ? beside : "";
}

void check_pairs(const Context& context, const PairFile& file, const Pairs& pairs, const Nodes& nodes, Graph graph) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (ordered(pairs[i]).target == PairFile::unknown)
      throw file.error(i, "has a name that is not in the network; correct it, or add it with --nodes");
  }
  const auto is_isolated = [&](Node x) { return graph.degree(x) == 0 && graph.degree(nodes.other_role(x)) == 0; };
  std::vector<std::set<Node>> found(context.resources.threads);
  parallel_pieces(context.resources, pairs.size(), 8192, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    for (std::size_t i = begin; i < end; ++i) {
      graph.prefetch_ahead(pairs, i);
      if (const char* const reason = why_no_score(nodes, graph, pairs[i])) throw file.error(i, reason);
      for (const Node x : {pairs[i].source, pairs[i].target}) {
        if (is_isolated(x)) found[worker].insert(std::min(x, nodes.other_role(x)));
      }
    }
  });
  std::set<Node> isolated;
  for (std::set<Node>& some : found) isolated.merge(some);
  if (isolated.empty() || !nodes_file(context.arguments).empty() || nodes.attributes() != nullptr) return;
  std::vector<std::string> names;
  names.reserve(isolated.size());
  for (const Node x : isolated) names.push_back(nodes.name(x));
  const auto is_linked = [&](Pair pair) { return !is_isolated(pair.source) || !is_isolated(pair.target); };
  if (names.size() > 2 && std::ranges::none_of(pairs, is_linked))
    throw invalid(fmt::format("{}: none of its names has an edge in the network ({}); are they spelt alike?",
                              file.name(), quote_all(names, 5)));
  context.console.warn(fmt::format("{}: {} no edge in the network: {}", file.name(),
                                   counted(names.size(), "name has", "names have"), quote_all(names, 10)));
}

// One column for each spec. Those that can be one sweep share their work.
std::vector<Buffer<double>> score_columns(const Context& context, const std::vector<Spec>& specs, const Nodes& nodes,
                                          Graph graph, const Pairs& pairs) {
  std::vector<Buffer<double>> columns(specs.size());
  for (std::size_t first = 0; first < specs.size(); ++first) {
    if (!columns[first].empty()) continue;
    const Plugin& plugin = *specs[first].plugin;
    std::vector<std::size_t> places;
    std::vector<Values> points;
    for (std::size_t i = first; i < specs.size(); ++i) {
      if (specs[i].plugin != &plugin ||
          !share_sweep(plugin.parameters(), specs[first].values.data(), specs[i].values.data()))
        continue;
      places.push_back(i);
      points.push_back(specs[i].values);
    }
    Buffer<double> scores = on_network(context, specs[first], [&] {
      return score(PreparedIndex(plugin, nodes, graph, points, context.resources, context.arguments.seed), pairs,
                   context.resources);
    });
    if (const std::string note = note_on_direction(plugin, nodes); !note.empty()) {
      context.console.note(note);
      std::ranges::replace(scores, no_score, unset);
    }
    for (std::size_t point = 0; point < places.size(); ++point)
      columns[places[point]].assign(scores.data() + point * pairs.size(), scores.data() + (point + 1) * pairs.size());
  }
  return columns;
}

}  // namespace

int score_command(Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.inputs[0] == "-" && arguments.inputs[1] == "-")
    throw invalid("only one of NETWORK and PAIRS can be standard input");
  std::vector<std::string> header{"source", "target"};
  std::vector<Spec> specs;
  for (const std::string& text : arguments.indices) {
    specs.push_back(parse_spec(context.catalogue, Kind::index, text));
    if (std::ranges::count(header, trimmed(text)) > 0) throw invalid(quote(text) + " is given twice; keep one");
    header.emplace_back(trimmed(text));
  }
  Destination destination(arguments, arguments.out, context.console);
  const SplitFiles files{.train = arguments.inputs[0], .nodes = nodes_file(arguments)};
  refuse_to_replace(arguments.out, {&files.nodes, 1});
  ReadOptions reading = arguments.reading;
  std::uint32_t read = 0;
  for (const Spec& spec : specs) read |= spec.plugin->edge_data_read({&spec.values, 1});
  reading.want_only(read);
  reading.wants_hash = false;
  Listing listing = read_split_files(files, reading, context.resources).listing;
  // Any pair may be asked about, and unless a file lists the nodes, the pairs' names are nodes too.
  listing.forget_inferred_sides();
  const PairFile file = context.read_pairs(arguments.inputs[1], is_node_of(listing));
  if (files.nodes.empty() && !listing.listed.bipartite) file.declare_names(listing);
  const Network network =
      context.noted(network_of(std::move(listing), files.train, arguments.reading.giant, context.resources));
  context.console.note(file.note());
  const Nodes& nodes = *network.nodes;
  const OwnedGraph graph = graph_of(nodes.count(), network.edges, context.resources);
  const Pairs pairs = file.pairs_in(nodes);
  check_pairs(context, file, pairs, nodes, graph.view());
  const std::vector<Buffer<double>> columns = score_columns(context, specs, nodes, graph.view(), pairs);

  TableWriter table(destination.format(), header, destination.output());
  table.pair_rows(nodes, pairs, std::vector<std::span<const double>>(columns.begin(), columns.end()),
                  context.resources);
  table.finish();
  destination.commit();
  return 0;
}

}  // namespace kith::cli
