#include <kith/io/lists.hpp>
#include <kith/io/node_attributes.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "attributes/attribute_table.hpp"
#include "rows/cells.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

// Names the rows of a matrix by their numbers, if that gives each of these ids one.
void number_rows(AttributeTable& table, std::span<const std::string> ids, bool bipartite) {
  double lowest = HUGE_VAL;
  double highest = 0;
  for (const std::string& id : ids) {
    const double number = is_digits(id) ? cell_number(id) : HUGE_VAL;
    lowest = std::min(lowest, number);
    highest = std::max(highest, number);
  }
  const Node rows = table.rows.size();
  const Node first = lowest == 0 ? 0 : highest == rows ? 1 : table.first_number;
  if (bipartite || highest >= first + rows) {
    throw invalid(fmt::format(
        "{}: its {} have no names, and the network's {} are not numbered to match; give a table with each node's name "
        "in front",
        table.file, counted(rows, "row"),
        counted(ids.size(), bipartite ? "node of two kinds" : "node", bipartite ? "nodes of two kinds" : "")));
  }
  for (Node row = 0; row < rows; ++row) table.names.push_back(std::to_string(first + row));
}

std::vector<std::string> names_of(const Nodes& nodes) {
  std::vector<std::string> names;
  for (Node x = 0; x < nodes.distinct(); ++x) names.push_back(nodes.name(x));
  return names;
}

// A name that the network lacks is on the side of most of the others.
void settle_sides(AttributeTable& table, const Nodes& nodes, std::span<const std::string> node_columns = {}) {
  if (!table.sides.empty()) return;
  const auto named = std::ranges::find(node_columns, lower_case(table.node_column), lower_case);
  if (!nodes.bipartite() || nodes.directed() || (named != node_columns.end() && !table.node_column.empty()))
    return table.sides.assign(table.names.size(),
                              nodes.bipartite() && !nodes.directed() && named != node_columns.begin() ? 1 : 0);
  NodeFinder finder(nodes);
  constexpr std::uint8_t unknown = 2;
  for (const std::string& name : table.names) {
    const bool on_first = finder.find(name, 0).has_value();
    const bool on_second = finder.find(name, 1).has_value();
    if (on_first && on_second) {
      throw invalid(
          fmt::format("{}: {} names a node on each side of the network; add a column `side` that holds 1 or 2",
                      table.file, quote(name)));
    }
    table.sides.push_back(on_first ? 0 : on_second ? 1 : unknown);
  }
  const std::uint8_t usual = std::ranges::count(table.sides, 1) > std::ranges::count(table.sides, 0) ? 1 : 0;
  std::ranges::replace(table.sides, unknown, usual);
}

constexpr Node no_row = UINT32_MAX;

// For each node, its row in the table.
std::vector<Node> rows_of_nodes(const AttributeTable& table, const Nodes& nodes) {
  std::vector<Node> rows(nodes.distinct(), no_row);
  NodeFinder finder(nodes);
  for (Node row = 0; row < table.names.size(); ++row) {
    const std::optional<Node> x = finder.find(table.names[row], table.sides[row]);
    if (!x || std::exchange(rows[*x], row) == no_row) continue;
    throw invalid(
        fmt::format("{}: the node {} has two rows, under two spellings; keep one", table.file, quote(nodes.name(*x))));
  }
  return rows;
}

std::size_t require_a_match(const AttributeTable& table, std::span<const Node> rows, const Nodes& nodes) {
  const std::size_t matched = rows.size() - static_cast<std::size_t>(std::ranges::count(rows, no_row));
  if (matched > 0 || rows.empty()) return matched;
  throw invalid(fmt::format(
      "{}: none of its nodes, such as {}, is in the network, which has names such as {}; put the nodes in the first "
      "column, spelt as in the network",
      table.file, quote(table.names[0]), quote(nodes.name(0))));
}

SparseRows in_order(const SparseRows& table, std::span<const Node> rows) {
  SparseRows ordered{table.width};
  ordered.columns.reserve(table.columns.size());
  ordered.values.reserve(table.values.size());
  for (const Node row : rows) row == no_row ? ordered.end_row() : ordered.add_row(table, row);
  return ordered;
}

// Where labels have replaced the network's ids, the table may have either.
void translate_ids(AttributeTable& table, const Listing& listing, const Nodes& nodes, bool has_ids) {
  const auto name_of = [&](std::size_t row) -> const std::string* {
    for (const unsigned side : {0, 1}) {
      const auto found = listing.names_of_ids.at(side).find(table.names[row]);
      if (found != listing.names_of_ids.at(side).end() && (table.sides.empty() || table.sides[row] == side))
        return &found->second;
    }
    return nullptr;
  };
  std::ptrdiff_t lead = 0;
  for (std::size_t row = 0; row < table.names.size(); ++row)
    lead += (name_of(row) != nullptr ? 1 : 0) - (is_node_of(nodes)(table.names[row]) ? 1 : 0);
  for (std::size_t row = 0; (has_ids || lead > 0) && row < table.names.size(); ++row) {
    if (const std::string* const name = name_of(row)) table.names[row] = *name;
  }
}

}  // namespace

void join_attributes(Listing& listing, const ReadOptions& options, const Resources& resources) {
  NamedPairs copy = listing.listed;
  copy.directed = false;
  const std::shared_ptr<const Nodes> nodes = number_nodes(copy, resources);
  const auto is_node = [&](std::string_view name) {
    return is_node_of(*nodes)(name) || listing.names_of_ids[0].contains(std::string(name));
  };
  AttributeTable table =
      read_attribute_file(options.attributes, {false, nodes->bipartite(), is_node, options.encoding}, resources);
  const bool is_numbered = table.names.empty();
  const bool is_renamed = !listing.names_of_ids[0].empty() || !listing.names_of_ids[1].empty();
  if (is_numbered) {
    std::vector<std::string> ids = is_renamed ? std::vector<std::string>() : names_of(*nodes);
    for (const auto& [id, name] : listing.names_of_ids[0]) ids.push_back(id);
    number_rows(table, ids, nodes->bipartite());
  }
  // A header that names a side says which ids these are.
  if (const auto named = std::ranges::find(listing.node_columns, table.node_column);
      is_renamed && nodes->bipartite() && table.sides.empty() && named != listing.node_columns.end())
    settle_sides(table, *nodes, listing.node_columns);
  if (is_renamed) translate_ids(table, listing, *nodes, is_numbered);
  settle_sides(table, *nodes, listing.node_columns);
  const std::size_t matched = require_a_match(table, rows_of_nodes(table, *nodes), *nodes);
  NodeFinder finder(*nodes);
  for (std::size_t row = 0; row < table.names.size(); ++row) {
    if (!finder.find(table.names[row], table.sides[row])) listing.listed.declare(table.names[row], table.sides[row]);
  }
  check_names(listing.listed.names, {"", table.file});
  std::string phrase = fmt::format("attributes from {} ({}", table.file, table.how);
  if (matched < nodes->count())
    phrase += fmt::format("; {} none", counted(nodes->count() - matched, "node has", "nodes have"));
  if (matched < table.names.size())
    phrase += fmt::format("; {} with no edge", counted(table.names.size() - matched, "node joins", "nodes join"));
  listing.how.push_back(phrase + ")");
  listing.attributes = std::make_shared<const AttributeTable>(std::move(table));
}

void attach_attributes(const Listing& listing, Nodes& nodes) {
  if (!listing.attributes) return;
  nodes.set_attributes(in_order(listing.attributes->rows, rows_of_nodes(*listing.attributes, nodes)),
                       listing.attributes->column_names);
}

const std::string& attributes_hash(const Listing& listing) { return listing.attributes->hash; }

NodeVectorFile read_node_vectors(const std::filesystem::path& path, const Nodes& nodes, const Resources& resources) {
  AttributeTable table =
      read_attribute_file(path, {true, nodes.bipartite() && !nodes.directed(), is_node_of(nodes)}, resources);
  const std::string note =
      fmt::format("{}: {} of length {}", table.file, counted(table.rows.size(), "vector"), table.rows.width);
  if (table.names.empty() && table.rows.size() == nodes.distinct())
    return {std::move(table.rows), note + ", in the order of the split's nodes", table.hash};
  if (table.names.empty()) number_rows(table, names_of(nodes), nodes.bipartite() && !nodes.directed());
  settle_sides(table, nodes);
  const std::vector<Node> rows = rows_of_nodes(table, nodes);
  const std::size_t lacking = rows.size() - require_a_match(table, rows, nodes);
  return {
      in_order(table.rows, rows),
      lacking == 0 ? note : fmt::format("{}; {} none, and score 0", note, counted(lacking, "node has", "nodes have")),
      table.hash};
}

}  // namespace kith
