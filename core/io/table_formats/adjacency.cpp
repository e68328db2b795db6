// Adjacency lists and matrices written as tables.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rows/cells.hpp"
#include "rows/column.hpp"
#include "rows/sample.hpp"
#include "table_formats.hpp"
#include "tables/missing_nodes.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

bool is_cell(std::string_view field) { return field.empty() || is_quantity(field); }

// The row of the sample that names the columns of a matrix whose rows have the same names.
std::optional<std::size_t> matrix_labels(const Sample& sample) {
  for (std::size_t place = 0; place + 2 < sample.rows.size() && place <= 20; ++place) {
    const Fields& labels = sample.rows[place].fields;
    const auto below = std::span(sample.rows).subspan(place + 1);
    const std::size_t count =
        std::max(width_of(below), labels.size() - 1 + static_cast<std::size_t>(labels[0].empty())) - 1;
    if (count < 2 || labels.size() < count || below.size() > count) continue;
    if (count == 2 && labels.size() == 2) continue;  // "1 2" above two weighted edges
    // The first row and column of a symmetric matrix agree too, but there the corner is a number.
    if (labels.size() > count && is_quantity(labels[0])) continue;
    const auto cell_fits = [](const std::string& cell) { return cell.empty() || is_quantity(cell); };
    bool square = below.size() == count || below.size() >= 4;
    for (std::size_t i = 0; i < below.size() && square; ++i) {
      square = below[i].field(0) == labels[labels.size() - count + i] &&
               std::all_of(below[i].fields.begin() + 1, below[i].fields.end(), cell_fits);
    }
    if (square && (count > 3 || !is_quantity(labels[0]))) return place;
  }
  return std::nullopt;
}

// The row of the sample that names the columns, if any does.
std::optional<std::size_t> row_of_labels(const Sample& sample, std::optional<bool> stated) {
  if (stated == false) return std::nullopt;
  if (const std::optional<std::size_t> square = matrix_labels(sample)) return square;
  const auto first = std::ranges::find_if(sample.rows, [](const Sample::Row& row) { return row.filled() >= 2; });
  if (first == sample.rows.end()) return std::nullopt;
  const bool labels = stated == true || first->fields[0].empty() ||
                      !std::all_of(first->fields.begin() + 1, first->fields.end(), is_cell);
  return labels ? std::optional(static_cast<std::size_t>(first - sample.rows.begin())) : std::nullopt;
}

// Whether the first column holds words, or ids in front of cells that repeat.
bool has_named_rows(std::span<const Sample::Row> body, std::string_view corner) {
  const Column first(body, 0);
  return first.is_text || (first.is_whole && !first.has_repeats() && body.size() >= 3 &&
                           (Column(body, 1).has_repeats() || is_column_word(corner)));
}

// Rows and columns are one set of nodes if they have the same names.
void declare_sides(const Text& text, NamedPairs& listed, bool bipartite) {
  std::array<std::set<NameTable::Key>, 2> distinct;
  for (const unsigned side : {0, 1}) {
    for (const NameTable::Key key : listed.declared.at(side)) {
      if (distinct.at(side).insert(key).second) continue;
      throw text.error(fmt::format("two {} of the matrix are named {}; give each its own name",
                                   side == 0 ? "rows" : "columns", quote(listed.names.name(key))));
    }
  }
  listed.bipartite = bipartite || distinct[0] != distinct[1];
}

}  // namespace

bool is_labelled_matrix(const Sample& sample) { return matrix_labels(sample).has_value(); }

Listing read_adjacency_list(const Text& text, const ReadOptions& options, const Resources& resources) {
  const Dialect dialect = take_sample(text).dialect;
  Listing listing{.listed = {}, .how = {separator_name(dialect) + " adjacency list"}, .hash = {}};
  Records records(text, text.bytes.data(), text.end(), dialect);
  if (options.header == true) records.next();
  MissingNodes missing(options, false);
  while (records.next()) {
    resources.stop_if_cancelled();
    std::string_view node = node_name(records.field(0));
    if (node.ends_with(':')) node.remove_suffix(1);
    if (node.empty() || (!dialect.spaced() && node.find(": ") != std::string_view::npos)) {
      throw text.error_at(records.start(),
                          "the row must begin with a node, followed by the same separator as its neighbours");
    }
    if (missing.is_left_out(records, 0)) continue;
    listing.listed.declare(node);
    for (std::size_t column = 1; column < records.fields().size(); ++column) {
      if (!records.field(column).empty() && !missing.is_left_out(records, column))
        listing.listed.add(node, node_name(records.field(column)));
    }
  }
  missing.ask(text);
  listing.listed.bipartite = options.bipartite;
  settle_spellings(listing, text, options);
  return listing;
}

Listing read_adjacency_matrix(const Text& text, const ReadOptions& options, const Resources& resources) {
  const Sample sample = take_sample(text);
  Listing listing{.listed = {}, .how = {separator_name(sample.dialect) + " adjacency matrix"}, .hash = {}};
  const std::optional<std::size_t> labels = row_of_labels(sample, options.header);
  const auto body = std::span(sample.rows).subspan(labels ? *labels + 1 : 0);
  if (body.empty()) return listing;
  std::size_t width = width_of(body);
  const Fields names = labels ? sample.rows[*labels].fields : Fields();
  const bool has_corner =
      labels &&
      (names[0].empty() || (names.size() >= width && (matrix_labels(sample) || has_named_rows(body, names[0]))));
  const std::size_t first_cell = has_corner || !is_cell(body[0].fields[0]) || (labels && width > names.size()) ? 1 : 0;
  width = std::max(width, names.size() + (has_corner ? 0 : first_cell));

  NamedPairs& listed = listing.listed;
  const std::size_t columns = width - first_cell;
  for (std::size_t column = 0; column < columns; ++column) {
    const bool named = names.size() >= columns;
    listed.declare(named ? std::string(node_name(names[names.size() - columns + column])) : std::to_string(column + 1),
                   1);
  }
  Records records(text, body[0].start, text.end(), sample.dialect);
  for (std::size_t row = 0; records.next(); ++row) {
    resources.stop_if_cancelled();
    if (records.fields().size() > width || (sample.dialect.spaced() && records.fields().size() < width)) {
      throw text.error_at(records.start(), fmt::format("the row has {} fields, and the matrix {}; correct it",
                                                       records.fields().size(), width));
    }
    // With no names of their own, the rows of a square matrix are its columns.
    const bool borrowed = first_cell == 0 && !options.bipartite && row < columns;
    listed.declare(first_cell == 1 ? std::string(node_name(records.field(0)))
                   : borrowed      ? listed.names.name(listed.declared[1][row])
                                   : std::to_string(row + 1));
    try {
      for (std::size_t column = 0; column < columns; ++column) {
        const std::string_view cell = records.field(first_cell + column);
        if (const double value = cell.empty() || cell == "0" ? 0 : cell_number(cell); value != 0)
          listing.add({listed.declared[0].back(), listed.declared[1][column]}, value);
      }
    } catch (const Error& error) {
      throw text.error_at(records.start(), error.what());
    }
  }
  if (!labels && first_cell == 1 && listed.declared[0].size() == columns && !options.bipartite) {
    for (Pair& pair : listed.pairs) pair.target = listed.declared[0][pair.target - 1];
    listed.declared[1] = listed.declared[0];
  }
  declare_sides(text, listed, options.bipartite);
  return listing;
}

}  // namespace kith
