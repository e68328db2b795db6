#include "edge_table.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "node_columns.hpp"

namespace kith {
namespace {

// No choice of columns makes an edge list of these.
void refuse_other_tables(const Layout& layout) {
  // "(1, 2)", as Python prints an edge.
  const auto is_bracketed = [](const Sample::Row& row) {
    const std::string& first = row.fields.front();
    return (first.starts_with('(') && first.find(')') == std::string::npos) ||
           (first.starts_with('[') && first.find(']') == std::string::npos);
  };
  if (!layout.rows.empty() && std::ranges::all_of(layout.rows, is_bracketed))
    throw layout.text.error(
        "has brackets around its rows; remove them, or give `columns` if they are part of the names");
  if (column_among(layout, {"id"}) == layout.nodes[0] && column_among(layout, {"label", "name"}) == layout.nodes[1])
    throw layout.text.error("looks like a list of nodes; give the list of edges, and this file as `names`");
}

std::vector<std::string> describe_roles(const Layout& layout, const RowPlan& plan, const EdgeRows& rows) {
  std::vector<std::string> how{separator_name(layout.dialect) + " edge list"};
  if (layout.header.title_rows > 0) how.push_back(counted(layout.header.title_rows, "title line") + " skipped");
  if (!layout.has_header()) how.emplace_back("no header");
  if (layout.has_header() || layout.width > 2) {
    how.push_back(fmt::format("nodes in columns {} and {}", layout.column_title(layout.nodes[0]),
                              layout.column_title(layout.nodes[1])));
  }
  if (plan.weight_column) how.push_back("weights in column " + layout.column_title(*plan.weight_column));
  if (plan.time_column) how.push_back("times in column " + layout.column_title(*plan.time_column));
  if (plan.score_column) how.push_back("scores in column " + layout.column_title(*plan.score_column));
  std::vector<std::string> ignored;
  for (std::size_t column = 0; column < std::min<std::size_t>(layout.width, 8); ++column) {
    if (!layout.holds_nodes(column) && column != plan.time_column && column != plan.score_column &&
        column != plan.weight_column)
      ignored.push_back(layout.column_title(column));
  }
  if (ignored.size() > 3) {
    how.emplace_back("other columns ignored");
  } else if (!ignored.empty()) {
    how.push_back(fmt::format("column{} {} ignored", ignored.size() > 1 ? "s" : "", joined(ignored, " and ")));
  }
  if (rows.comments > 0) how.push_back(counted(rows.comments, "comment") + " among the rows");
  if (!plan.filters.empty()) how.push_back(counted(rows.filtered, "row") + " left out by `where`");
  if (rows.unnamed > 0) how.push_back(counted(rows.unnamed, "row") + " with a missing node left out");
  return how;
}

}  // namespace

HeaderHints header_hints(const ReadOptions& options) {
  HeaderHints hints{.stated = options.header, .wanted = options.columns};
  for (const std::string& condition : options.where) hints.wanted.push_back(Condition(condition).column());
  for (const std::string& name : {options.time, options.weight}) {
    if (name != "none") hints.wanted.push_back(name);
  }
  std::erase_if(hints.wanted, [](const std::string& name) { return name.empty() || is_digits(name); });
  return hints;
}

std::vector<Remedy> settle_node_columns(Layout& layout, const ReadOptions& options) {
  layout.guessed = options.columns.empty();
  if (layout.guessed) {
    std::vector<Remedy> remedies = choose_node_columns(layout, options.bipartite);
    refuse_other_tables(layout);
    return remedies;
  }
  layout.nodes = {layout.column(options.columns[0]), layout.column(options.columns[1])};
  if (layout.nodes[0] == layout.nodes[1]) throw layout.text.error("`columns` names one column twice; give two");
  return {};
}

Question unclear_columns(const Layout& layout, std::vector<Remedy> remedies) {
  std::string cause = layout.outgrows_header
                          ? "its rows have more fields than its header, so it is unclear which hold the nodes"
                          : "it is unclear which two columns hold the nodes";
  if (layout.dialect.spaced() && layout.has_text_extras()) cause += " (a name that has a space needs double quotes)";
  // The rows that are shown are cut short.
  if (layout.header.names.size() > 6 || layout.header.commented) {
    Fields columns;
    for (std::size_t i = 0; i < std::min<std::size_t>(layout.header.names.size(), 60); ++i)
      columns.push_back(fmt::format("{} {}", i + 1, quote(layout.name_of(i))));
    cause += ". The columns are " + joined(columns);
  }
  return layout.question(cause, std::move(remedies));
}

RowPlan plan_of_conditions(const Layout& layout, const ReadOptions& options) {
  RowPlan plan;
  for (const std::string& text : options.where) {
    const Condition condition(text);
    plan.filters.push_back({layout.column(condition.column()), condition});
  }
  return plan;
}

std::optional<std::size_t> column_among(const Layout& layout, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const std::optional<std::size_t> column = column_named(layout.header.names, name)) return column;
  }
  return std::nullopt;
}

Listing read_table(const Layout& layout, const RowPlan& plan, const ReadOptions& options, const Resources& resources) {
  EdgeRows rows = read_edge_rows(layout, plan, options, resources);
  std::vector<std::string> how = describe_roles(layout, plan, rows);
  Listing listing{std::move(rows.listed), std::move(how), {}};
  rows.weight_cells.settle(listing, layout.text, options);
  if (layout.has_header())
    listing.node_columns = {std::string(layout.name_of(layout.nodes[0])), std::string(layout.name_of(layout.nodes[1]))};
  listing.is_signed = plan.is_signed;
  for (const auto& [column, spellings] : rows.truth_columns) {
    const bool are_signs = is_negative_sign(spellings[0]) && !names_a_label(layout.name_of(column));
    std::vector<std::string>& conditions = are_signs ? listing.sign_conditions : listing.truth_conditions;
    for (const std::string& spelling : {spellings[1], spellings[0]}) {
      const std::string value = is_quantity(spelling) ? fmt::to_string(cell_number(spelling)) : spelling;
      if (conditions.size() < 2) conditions.push_back(layout.condition_on(column, "=" + value));
    }
  }
  return listing;
}

}  // namespace kith
