#include <kith/io/node_attributes.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "detect.hpp"
#include "graph_formats/graph_formats.hpp"
#include "names_file.hpp"
#include "read_steps.hpp"
#include "rows/cells.hpp"
#include "rows/edge_values.hpp"
#include "table_formats/table_formats.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

struct Format {
  std::string_view name;
  Listing (*read)(const Text&, const ReadOptions&, const Resources&);
  bool lines = true;         // text that Kith itself splits into lines
  bool has_members = false;  // one file may hold several networks
};

constexpr std::array<Format, 12> formats{{{"edges", read_edge_list},
                                          {"adjlist", read_adjacency_list},
                                          {"matrix", read_adjacency_matrix},
                                          {"edge_index", read_edge_index},
                                          {"sif", read_sif},
                                          {"pajek", read_pajek, true, true},
                                          {"gml", read_gml},
                                          {"graphml", read_xml, false},
                                          {"gexf", read_xml, false},
                                          {"mtx", read_matrix_market},
                                          {"metis", read_metis},
                                          {"mat", read_matlab, false, true}}};

Format format_named(const std::string& name) {
  const auto* const found = std::ranges::find(formats, lower_case(name), &Format::name);
  if (found != formats.end()) return *found;
  throw invalid(fmt::format("unknown format {}; {}", quote(name), suggest(name, format_names())));
}

void refuse_unused_options(const Text& text, const Format& format, const ReadOptions& options) {
  if (!options.member.empty() && !format.has_members) throw text.error("is not an archive; drop `member`");
  if (format.name == "edges") return;
  const bool names_data = insists_on_times(options) || (!options.weight.empty() && options.weight != "none");
  if (!options.columns.empty() || !options.where.empty() ||
      (names_data && format.read != read_gml && format.read != read_xml)) {
    throw text.error(
        fmt::format("is in the format {}, which has no columns for `columns`, `where`, `time` or `weight` to name; "
                    "export it as CSV",
                    format.name));
  }
  if (options.bipartite && format.name == "metis") throw text.error("is METIS, which has no sides; drop `bipartite`");
}

// The rules that the weights of every format share.
void settle_weights(Listing& listing, bool names_its_columns, const ReadOptions& options) {
  NamedPairs& listed = listing.listed;
  if (options.weight == "none") listed.weights = {};
  listing.has_weights = !listed.weights.empty();
  listing.counts_repeats = options.wants_weights && options.counts_repeats;
  if (listing.has_weights) {
    listed.weights.resize(listed.pairs.size(), 1);
    if (!names_its_columns) listing.how.emplace_back("with weights");
    if (const auto zeros = static_cast<std::uint64_t>(std::ranges::count(listed.weights, 0.0))) {
      listed.keep([&](std::size_t row) { return listed.weights[row] != 0; });
      listing.how.push_back(counted(zeros, "row") + " of weight 0 left out");
    }
    if (const auto negative = std::ranges::count_if(listed.weights, [](double weight) { return weight < 0; }))
      listing.how.push_back(counted(static_cast<std::uint64_t>(negative), "negative weight"));
  }
  if (!options.wants_weights) listed.weights = {};
}

EdgeList filtered_non_edges(const Pairs& keys, const Network& network, const Resources& resources) {
  if (keys.empty()) return {};
  const Nodes& nodes = *network.nodes;
  std::array<std::unordered_map<NameTable::Key, Node>, 2> by_key;
  for (Node x = 0; x < nodes.count(); ++x) by_key.at(x < nodes.first_side() ? 0 : 1)[nodes.keys()[x]] = x;
  const auto& targets = by_key.at(nodes.bipartite() ? 1 : 0);
  Pairs pairs;
  for (const Pair pair : keys) {
    const auto source = by_key[0].find(pair.source);
    const auto target = targets.find(pair.target);
    if (source != by_key[0].end() && target != targets.end() && nodes.may_link({source->second, target->second}))
      pairs.push_back({source->second, target->second});
  }
  const EdgeList listed(std::move(pairs), resources);
  Pairs non_edges;
  std::ranges::set_difference(listed, network.edges, std::back_inserter(non_edges), std::less<>());
  return {std::move(non_edges), resources};
}

std::string describe_sides(const Nodes& nodes) {
  const Node shared = nodes.names_on_both_sides();
  return fmt::format(
      " (bipartite, {} + {}{})", nodes.first_side(), nodes.count() - nodes.first_side(),
      shared == 0 ? "" : fmt::format("; {} a node on each side", counted(shared, "name is", "names are")));
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

void check_options(const ReadOptions& options) {
  if (!options.format.empty()) format_named(options.format);
  if (!options.columns.empty() && options.columns.size() != 2) {
    throw invalid("`columns` takes the two columns of nodes, by name or by position from 1, as in source,target");
  }
  if (options.directed && options.bipartite)
    throw invalid("a bipartite network cannot be directed, as its sides give the direction; drop `directed`");
  if (options.names_side > 2) throw invalid("`names_side` is 1 or 2");
  for (const std::string& condition : options.where) static_cast<void>(Condition(condition));
}

Listing read_ids(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources,
                 const Listing* first) {
  check_options(options);
  Source source = open_source(path, options.member, resources, options.wants_hash);
  ReadOptions remaining = options;
  if (source.member_used) remaining.member.clear();
  if (!options.encoding.empty()) decode(source, options.encoding, resources);
  std::string name = options.format.empty() ? detect_format(source.text(), source.extension) : options.format;
  if (name == "sif" && options.format.empty() && (!options.columns.empty() || !options.where.empty())) name = "edges";
  const Format format = format_named(name);
  if (format.lines) require_text(source);
  const Text text = source.text();
  refuse_unused_options(text, format, remaining);
  Listing listing = first != nullptr && format.read == read_edge_list
                        ? read_further_edges(text, remaining, resources, *first)
                        : format.read(text, remaining, resources);
  check_names(listing.listed.names, text);
  settle_weights(listing, format.name == "edges" && !listing.how[0].ends_with("matrix"), options);
  listing.listed.directed = options.directed;
  if (options.directed && listing.listed.bipartite)
    throw text.error("is a bipartite network, whose sides give the direction; drop `directed`");
  listing.hash = source.hash;
  return listing;
}

void name_nodes(Listing& listing, const ReadOptions& options, const Resources& resources) {
  if (!options.names.empty()) apply_names_file(listing, options, resources);
  if (!options.attributes.empty()) join_attributes(listing, options, resources);
  if (const auto lookalikes = describe_lookalikes(listing.listed)) listing.doubts.push_back(*lookalikes);
}

Listing read_listing(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources) {
  Listing listing = read_ids(path, options, resources);
  name_nodes(listing, options, resources);
  return listing;
}

Listing listing_of(NamedPairs rows, const std::string& what, const ReadOptions& options, const Resources& resources) {
  check_options(options);
  require_sound_columns(rows);
  Listing listing{std::move(rows), {what}, ""};
  listing.listed.bipartite = options.bipartite;
  listing.listed.directed = options.directed;
  settle_weights(listing, false, options);
  name_nodes(listing, options, resources);
  return listing;
}

std::vector<std::string> warnings_of(const Listing& listing, const std::filesystem::path& path) {
  std::vector<std::string> warnings = listing.doubts;
  for (std::string& doubt : warnings) doubt = fmt::format("{}{}: {}", warning_prefix, shown_path(path), doubt);
  return warnings;
}

EdgeList listed_edges(Listing& listing, Dropped& dropped, const Resources& resources) {
  return {std::move(static_cast<PairList&>(listing.listed)), resources, &dropped,
          listing.counts_repeats ? Repeats::counted : Repeats::dropped};
}

std::string describe_direction(const Listing& listing, Dropped dropped, std::uint64_t edges) {
  if (listing.listed.directed || listing.listed.bipartite) return "";
  if (dropped.reversed == edges && edges > 0) return "; each is listed in both directions";
  if (!listing.declares_direction && dropped.reversed == 0) return "";
  return fmt::format("; the file {}, which `directed` would keep",
                     listing.declares_direction ? "declares direction"
                                                : "has " + counted(dropped.reversed, "pair") + " in both directions");
}

LoadedNetwork network_of(Listing listing, const std::filesystem::path& path, bool giant, const Resources& resources) {
  std::vector<std::string> warnings = warnings_of(listing, path);
  Dropped dropped;
  const Pairs filtered = std::move(listing.listed.filtered);
  if (listing.sides_inferred) listing.how.emplace_back("two kinds of node, as no name is in both columns");
  const std::shared_ptr<Nodes> numbered = number_nodes(listing.listed, resources);
  attach_attributes(listing, *numbered);
  Network network{numbered, listed_edges(listing, dropped, resources)};
  std::string note = fmt::format("{}: {}", shown_path(path), joined(listing.how));
  if (network.nodes->count() == 0) throw invalid(note + "; it has no edges, so check the file and the options");
  const auto size = [&] {
    const Nodes& nodes = *network.nodes;
    return fmt::format("{}{}, {}", counted(nodes.distinct(), "node"),
                       nodes.bipartite() && !nodes.directed() ? describe_sides(nodes) : "",
                       counted(network.edges.size(), nodes.directed() ? "arc" : "edge"));
  };
  note += "; " + size() + describe(dropped) + describe_direction(listing, dropped, network.edges.size());
  if (giant) {
    network = giant_component(network);
    note += "; kept the giant component: " + size();
  }
  EdgeList non_edges = filtered_non_edges(filtered, network, resources);
  return {std::move(network),  std::move(note),      std::move(listing.hash),
          std::move(warnings), std::move(non_edges), listing.attributes ? attributes_hash(listing) : ""};
}

LoadedNetwork read_network(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources) {
  return network_of(read_listing(path, options, resources), path, options.giant, resources);
}

}  // namespace kith
