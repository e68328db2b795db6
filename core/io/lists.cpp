#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "formats/formats.hpp"
#include "tables/sample.hpp"

namespace kith {

PairFile::PairFile(const std::filesystem::path& path, const Resources& resources,
                   const std::optional<std::string>& scores)
    : name_(shown_path(path)) {
  const Source source = open_text(path, resources);
  const Text text = source.text();
  if (const std::string format = detect_format(text, source.extension); format != "edges") {
    throw text.error(fmt::format("is in the format {}; a list of pairs must be a table, such as CSV", format));
  }
  listing_ = read_pair_table(text, scores, resources);
  listing_.hash = source.hash;
  check_names(listing_.listed.names, text);
  names_ = number_nodes(listing_.listed, resources);
}

std::string PairFile::note() const {
  return fmt::format("{}: {}; {}", name_, joined(listing_.how), counted(pairs().size(), "pair"));
}

Pairs PairFile::pairs_in(const Nodes& nodes) const {
  // Each name as a node of the first side, and of the second.
  Pairs known(names_->count());
  for (Node x = 0; x < names_->count(); ++x) {
    const std::string name = names_->name(x);
    const Node first = nodes.find(name).value_or(unknown);
    known[x] = {first, nodes.bipartite() ? nodes.find(name, 1).value_or(unknown) : first};
  }
  Pairs found;
  found.reserve(pairs().size());
  for (const auto [x, y] : pairs()) {
    const Pair as_given{known[x].source, known[y].target};
    const Pair on_any_side{std::min(known[x].target, known[x].source), std::min(known[y].source, known[y].target)};
    const bool turn = known[x].target != unknown && known[y].source != unknown;
    found.push_back(ordered(as_given).target != unknown ? as_given
                    : turn                              ? Pair{known[x].target, known[y].source}
                                                        : on_any_side);
  }
  return found;
}

Error PairFile::error(std::size_t pair, const std::string& message) const {
  return invalid(
      fmt::format("{}:{}: {} {}", name_, listing_.listed.lines[pair], names_->describe(pairs()[pair]), message));
}

std::vector<ListedNode> read_node_list(const std::filesystem::path& path, const Resources& resources) {
  const Source source = open_text(path, resources);
  const Text text = source.text();
  // Without a header, a whole line is one name, with its spaces and commas.
  Dialect dialect{.separator = '\t', .hash_names = true};
  const Sample sample = take_sample(text);
  const bool has_header = !sample.rows.empty() && std::ranges::count(words("node nodes id name label"),
                                                                     lower_case(sample.rows[0].field(0))) > 0;
  const bool has_columns = has_header && sample.rows[0].fields.size() > 1;
  if (has_columns) dialect.separator = sample.dialect.separator;
  const std::optional<std::size_t> sides = has_columns ? column_named(sample.rows[0].fields, "side") : std::nullopt;
  Records records(text, has_header ? sample.rows[0].start : text.bytes.data(), text.end(), dialect);
  if (has_header) records.next();
  std::vector<ListedNode> nodes;
  NameTable names;
  while (records.next()) {
    nodes.push_back({std::string(node_name(records.field(0))), std::nullopt});
    names.intern(nodes.back().name);
    if (!sides) continue;
    const std::string_view side = records.field(*sides);
    if (side != "1" && side != "2")
      throw text.error_at(records.start(), fmt::format("the side must be 1 or 2, not {}", quote(side)));
    nodes.back().side = side == "1" ? 0 : 1;
  }
  check_names(names, text);
  return nodes;
}

void declare_nodes(Listing& listing, const std::filesystem::path& path, const Resources& resources) {
  for (const auto& [name, side] : read_node_list(path, resources)) {
    if (listing.listed.bipartite && !side) {
      throw invalid(shown_path(path) +
                    ": the network is bipartite, so each node needs its side, 1 or 2, under the header node,side");
    }
    listing.listed.declare(name, side.value_or(0));
  }
  listing.how.push_back("further nodes from " + shown_path(path));
}

void write_edges(const Nodes& nodes, std::span<const Pair> edges, TableFormat format, const Output& output,
                 const Resources& resources) {
  if (nodes.bipartite() && format == TableFormat::csv) output("% bip\n");
  TableWriter table(format, {"source", "target"}, output);
  table.pair_rows(nodes, edges, {}, resources);
  table.finish();
}

void write_nodes(const Nodes& nodes, const Output& output) {
  std::vector<std::string> columns{"node"};
  if (nodes.bipartite()) columns.emplace_back("side");
  TableWriter table(TableFormat::csv, columns, output);
  for (Node x = 0; x < nodes.count(); ++x) {
    table.text(nodes.name(x));
    if (nodes.bipartite()) table.number(x < nodes.first_side() ? 1 : 2);
  }
  table.finish();
}

}  // namespace kith
