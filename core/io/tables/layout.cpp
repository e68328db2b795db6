#include "layout.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "cells.hpp"
#include "evidence.hpp"

namespace kith {
namespace {

using Rows = std::span<const Sample::Row>;

// The columns that hold anything, less one of row numbers that has no name.
std::vector<std::size_t> used_columns(const Layout& layout, Rows rows) {
  std::vector<std::size_t> used;
  const Fields& names = layout.header.names;
  for (std::size_t column = 0; column < layout.width; ++column) {
    const bool unnamed = column == 0 && names.size() > 2 && (names[0].empty() || names[0] == "Unnamed: 0");
    const auto is_row_number = [](const Sample::Row& row) { return is_digits(row.field(0)); };
    if (unnamed && std::ranges::all_of(rows, is_row_number)) continue;
    if (std::ranges::any_of(rows, [column](const Sample::Row& row) { return !row.field(column).empty(); }))
      used.push_back(column);
  }
  return used;
}

// "(1, 2)", as Python prints an edge.
bool is_bracketed(const Sample::Row& row) {
  const std::string& first = row.fields.front();
  return (first.starts_with('(') && first.find(')') == std::string::npos) ||
         (first.starts_with('[') && first.find(']') == std::string::npos);
}

Error unclear(const Text& text, const Layout& layout, const Sample::Row& first_row,
              const std::vector<NamedPair>& pairs) {
  const bool named = !layout.header.names.empty();
  const Fields& shown = named ? layout.header.names : first_row.fields;
  Fields columns;
  for (std::size_t i = 0; i < std::min<std::size_t>(shown.size(), 60); ++i)
    columns.push_back(fmt::format("{} {}", i + 1, quote(shown[i])));
  if (shown.size() > columns.size()) columns.emplace_back("...");
  if (named && shown[0].empty() && std::all_of(first_row.fields.begin() + 1, first_row.fields.end(), is_quantity)) {
    columns.back() += ". If it is a matrix, read it with `--format matrix`";
  }
  const std::string example = pairs.empty() ? "1,2" : fmt::format("{},{}", pairs[0].first + 1, pairs[0].second + 1);
  return text.error(fmt::format(
      "it is unclear which two columns hold the nodes; choose them by name or position, as in `--columns {}`{}. {}: {}",
      example, layout.dialect.spaced() ? ", and put names that have spaces in double quotes" : "",
      named ? "The columns are" : "The first row has", joined(columns)));
}

void guess_node_columns(const Text& text, Layout& layout, Rows rows, const ReadOptions& options) {
  const std::vector<std::size_t> used = used_columns(layout, rows);
  if (used.size() < 2) return;
  layout.nodes = {used[0], used[1]};
  if (std::ranges::all_of(rows, [](const Sample::Row& row) { return row.field(0).ends_with(':'); })) {
    throw text.error("looks like an adjacency list; read it with `--format adjlist`");
  }
  if (std::ranges::all_of(rows, is_bracketed))
    throw text.error("has brackets around its rows; remove them, or give `columns` if they are part of the names");
  const std::vector<NamedPair> pairs = named_pairs(layout.header.names);
  const bool sole = pairs.size() == 1 || (pairs.size() > 1 && pairs[0].doubt < pairs[1].doubt);
  const bool leads = !pairs.empty() && pairs[0].first == used[0] && pairs[0].second == used[1];
  const Fields& names = layout.header.names;
  const auto holds_values = [&](std::size_t column) { return column < names.size() && names_a_value(names[column]); };
  const bool rest_are_values = std::ranges::count_if(used, holds_values) + 2 == std::ssize(used);
  if ((sole && (pairs[0].doubt < 2 || rest_are_values)) || (leads && (sole || pairs[0].doubt < 2))) {
    layout.nodes = {pairs[0].first, pairs[0].second};
    return;
  }
  if (holds_values(used[0]) || holds_values(used[1])) throw unclear(text, layout, rows[0], pairs);
  if (column_named(names, "id") == used[0] &&
      (column_named(names, "label") == used[1] || column_named(names, "name") == used[1])) {
    throw text.error("looks like a list of nodes; give the list of edges, and this file as `names`");
  }
  if (used.size() == 2) return;
  if (used[1] < names.size() && names_two_kinds(names[used[0]], names[used[1]])) return;
  const bool leads_with_nodes =
      used[1] < names.size() && is_column_word(names[used[0]]) && is_column_word(names[used[1]]);
  if (!pairs.empty() && (pairs[0].doubt < 2 || !(leads || leads_with_nodes)))
    throw unclear(text, layout, rows[0], pairs);
  switch (judge_columns(text, layout, used, options.bipartite)) {
    case Verdict::edge_list:
      return;
    case Verdict::adjacency_matrix:
      throw text.error(
          "looks like an adjacency matrix; read it with `--format matrix`, or as an edge list with `--columns 1,2`");
    case Verdict::adjacency_list:
      throw text.error(
          "looks like an adjacency list; read it with `--format adjlist` (or `metis`), or as an edge list with "
          "`--columns 1,2`. Names that have spaces need double quotes");
    case Verdict::unclear:
      throw unclear(text, layout, rows[0], pairs);
  }
}

}  // namespace

std::size_t Layout::column(const Text& text, const std::string& wanted) const {
  if (const std::optional<std::size_t> named = column_named(header.names, wanted); named && !is_digits(wanted))
    return *named;
  if (is_digits(wanted)) {
    const double position = parse_number(wanted).value_or(0);
    if (position >= 1 && position <= static_cast<double>(width)) return static_cast<std::size_t>(position) - 1;
    throw text.error(fmt::format("has no column {}; positions go from 1 to {}", quote(wanted), width));
  }
  if (header.names.empty()) {
    throw text.error(
        fmt::format("has no header that names a column {}; give its position, from 1 to {}", quote(wanted), width));
  }
  throw text.error(fmt::format("has no column {}; {}", quote(wanted), suggest(wanted, header.names)));
}

std::string Layout::column_title(std::size_t column) const {
  return column < header.names.size() && !header.names[column].empty() ? quote(header.names[column])
                                                                       : std::to_string(column + 1);
}

Layout find_layout(const Text& text, const Sample& sample, const ReadOptions& options, const Fields& wanted) {
  Layout layout{.dialect = sample.dialect, .header = find_header(sample, wanted, options.header)};
  const Rows rows = Rows(sample.rows).subspan(layout.header.first_row);
  layout.data = rows.empty() ? sample.end : rows[0].start;
  // Start above the first row, so that the comments between it and the header are looked at.
  if (layout.header.first_row > 0) {
    Records above(text, sample.rows[layout.header.first_row - 1].start, text.end(),
                  {layout.dialect.separator, layout.dialect.hash_names, true});
    above.next();
    layout.data = above.position();
  }
  layout.width = std::max(layout.width, layout.header.names.size());
  if (layout.header.names.empty()) {
    for (const Sample::Row& row : rows) layout.width = std::max(layout.width, row.fields.size());
  }
  layout.guessed = options.columns.empty();
  if (layout.guessed) {
    guess_node_columns(text, layout, rows, options);
  } else {
    layout.nodes = {layout.column(text, options.columns[0]), layout.column(text, options.columns[1])};
    if (layout.nodes[0] == layout.nodes[1]) throw text.error("`columns` names one column twice; give two");
  }
  std::size_t numbers = 0;
  for (const Sample::Row& row : rows) {
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      const std::string& cell = row.fields[column];
      if (column == layout.nodes[0] || column == layout.nodes[1]) {
        numbers += static_cast<std::size_t>(is_digits(cell) || is_missing(cell));
      } else {
        layout.text_extras = layout.text_extras || !(is_quantity(cell) || is_missing(cell));
      }
    }
  }
  layout.numbered = numbers == 2 * rows.size();
  return layout;
}

}  // namespace kith
