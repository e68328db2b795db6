#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "formats/formats.hpp"
#include "formats/labels.hpp"
#include "lookalikes.hpp"
#include "tables/cells.hpp"
#include "tables/sample.hpp"

namespace kith {
namespace {

struct Format {
  std::string_view name;
  Reader read;
  bool lines = true;         // text that Kith itself splits into lines
  bool has_members = false;  // one file may hold several networks
};

constexpr std::array<Format, 10> formats{{{"edges", read_edge_list},
                                          {"adjlist", read_adjacency_list},
                                          {"matrix", read_adjacency_matrix},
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
  if (!options.columns.empty() || !options.where.empty() || !options.time.empty() || options.needs_times) {
    throw text.error(fmt::format(
        "is in the format {}, and only edge lists have `columns`, `where` and `time`; export it as CSV", format.name));
  }
  if (options.bipartite && format.name == "metis") throw text.error("is METIS, which has no sides; drop `bipartite`");
}

// A header needs no care here: it only gives a name to an id that no node has.
void apply_names_file(Listing& listing, const std::filesystem::path& path, const Resources& resources) {
  if (listing.listed.bipartite) {
    Pairs ids;
    listing.listed.for_each_key([&](NameTable::Key key, unsigned side) { ids.push_back({key, side}); });
    std::sort(ids.begin(), ids.end());
    const auto on_both_sides = [](Pair a, Pair b) { return a.source == b.source && a.target != b.target; };
    if (std::ranges::adjacent_find(ids, on_both_sides) != ids.end()) {
      throw invalid(shown_path(path) +
                    ": both sides of the network use the same ids, so one file cannot name them; drop `names`");
    }
  }
  const Source source = open_text(path, resources);
  const Text text = source.text();
  const Dialect dialect = take_sample(text).dialect;
  Labels labels;
  for (Records records(text, text.bytes.data(), text.end(), dialect); records.next();) {
    if (records.field(1).empty()) continue;
    // With only spaces between them, all that follows the id is the name.
    const Fields rest(records.fields().begin() + 1,
                      dialect.spaced() ? records.fields().end() : records.fields().begin() + 2);
    const std::string name(node_name(joined(rest, " ")));
    const auto [entry, fresh] = labels.try_emplace(listing.listed.names.intern(node_name(records.field(0))), name);
    if (!fresh && entry->second != name) {
      throw text.error_at(records.start(), fmt::format("{} is named both {} and {}; keep one", quote(records.field(0)),
                                                       quote(entry->second), quote(name)));
    }
  }
  apply_labels(listing, labels, text.name);
  check_names(listing.listed.names, text);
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
  for (const std::string& condition : options.where) static_cast<void>(Condition(condition));
}

Listing read_listing(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources) {
  check_options(options);
  Source source = open_source(path, options.member, resources);
  ReadOptions remaining = options;
  if (source.member_used) remaining.member.clear();
  const Format format =
      format_named(options.format.empty() ? detect_format(source.text(), source.extension) : options.format);
  if (format.lines) require_text(source);
  const Text text = source.text();
  refuse_unused_options(text, format, remaining);
  Listing listing = format.read(text, remaining, resources);
  check_names(listing.listed.names, text);
  if (!options.names.empty()) apply_names_file(listing, options.names, resources);
  if (const auto lookalikes = describe_lookalikes(listing.listed.names)) listing.doubts.push_back(*lookalikes);
  listing.hash = source.hash;
  return listing;
}

std::vector<std::string> warnings_of(const Listing& listing, const std::filesystem::path& path) {
  std::vector<std::string> warnings = listing.doubts;
  for (std::string& doubt : warnings) doubt = fmt::format("{}{}: {}", warning_prefix, shown_path(path), doubt);
  return warnings;
}

LoadedNetwork network_of(Listing listing, const std::filesystem::path& path, bool giant, const Resources& resources) {
  std::vector<std::string> warnings = warnings_of(listing, path);
  Dropped dropped;
  Network network = build_network(std::move(listing.listed), resources, &dropped);
  std::string note = fmt::format("{}: {}", shown_path(path), joined(listing.how));
  if (network.nodes->count() == 0) throw invalid(note + "; it has no edges, so check the file and the options");
  const auto size = [&] {
    const Nodes& nodes = *network.nodes;
    return fmt::format("{}{}, {}", counted(nodes.count(), "node"), nodes.bipartite() ? describe_sides(nodes) : "",
                       counted(network.edges.size(), "edge"));
  };
  note += "; " + size() + describe(dropped);
  if (giant) {
    network = giant_component(network);
    note += "; kept the giant component: " + size();
  }
  return {std::move(network), std::move(note), std::move(listing.hash), std::move(warnings)};
}

LoadedNetwork read_network(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources) {
  return network_of(read_listing(path, options, resources), path, options.giant, resources);
}

}  // namespace kith
