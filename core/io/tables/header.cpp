#include "header.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <set>

#include "cells.hpp"

namespace kith {
namespace {

using Rows = std::span<const Sample::Row>;

constexpr std::size_t most_title_rows = 20;

std::size_t width_of(Rows rows) {
  std::size_t width = 0;
  for (const Sample::Row& row : rows) width = std::max(width, row.fields.size());
  return width;
}

// Whether the row's first names are nodes further down: themselves or, `by_stem`, as node1 is like node7.
bool recurs(const Sample::Row& row, Rows below, bool by_stem) {
  const auto key = [by_stem](std::string_view name) { return by_stem ? stem_of(name) : std::string(name); };
  const std::set<std::string> names{key(row.field(0)), key(row.field(1))};
  return std::ranges::any_of(below, [&](const Sample::Row& other) {
    const auto is_named = [&](std::size_t column) {
      return !other.field(column).empty() && names.contains(key(other.field(column)));
    };
    return other.fields != row.fields && (is_named(0) || is_named(1));
  });
}

bool is_text_above_numbers(const Sample::Row& row, Rows below) {
  if (std::ranges::any_of(row.fields, is_quantity)) return false;
  for (std::size_t column = 0; column < std::min<std::size_t>(row.fields.size(), 50); ++column) {
    bool any_number = false;
    bool any_text = false;
    for (const Sample::Row& other : below) {
      if (other.fields == row.fields || is_missing(other.field(column))) continue;
      (is_quantity(other.field(column)) ? any_number : any_text) = true;
    }
    if (any_number && !any_text && !is_missing(row.field(column))) return true;
  }
  return false;
}

bool names_the_wanted(const Fields& names, const Fields& wanted) {
  return !wanted.empty() &&
         std::ranges::all_of(wanted, [&](const std::string& name) { return column_named(names, name).has_value(); });
}

bool has_known_names(const Sample::Row& row, Rows above, Rows below) {
  const std::vector<NamedPair> pairs = named_pairs(row.fields);
  if (!pairs.empty() && pairs[0].directed && pairs[0].doubt < 2) return true;
  if (std::ranges::any_of(row.fields, is_quantity)) return false;
  const int column_words =
      static_cast<int>(is_column_word(row.field(0))) + static_cast<int>(is_column_word(row.field(1)));
  // "parent,child" and "V1,V2" name columns, but "BRCA1,BRCA2" is an edge.
  const auto is_generic = [](std::string_view name) {
    return name.size() > 1 && (stem_of(name).size() == 1 || stem_of(name) == lower_case(name)) &&
           words(stem_of(name)).size() == 1;
  };
  const bool leads = !pairs.empty() && pairs[0].first == 0 && above.size() <= 1;
  const bool paired = (!pairs.empty() && pairs[0].doubt < 2) || (leads && is_generic(row.field(0)));
  const bool worded = column_words == 2 || paired || (column_words == 1 && above.empty() && below.size() >= 2);
  // "u,v" above longer names is a header; above "v,w" or "c,d" it is an edge.
  const auto longer = [](const Sample::Row& other) { return other.field(0).size() > 1 && other.field(1).size() > 1; };
  const bool lettered =
      !pairs.empty() && row.field(0).size() == 1 && !below.empty() && std::ranges::all_of(below, longer);
  return (worded && !recurs(row, below, true) && !recurs(row, above, true)) ||
         (lettered && above.size() <= 3 && !recurs(row, below, false));
}

// pandas and R write no name above the row numbers, and pandas numbers the columns that have none.
bool is_above_row_numbers(const Sample::Row& row, Rows below) {
  return row.field(0).empty() && !below.empty() &&
         std::ranges::all_of(below, [](const Sample::Row& other) { return is_digits(other.field(0)); });
}

// R's write.table leaves out the field above the row numbers altogether.
bool lacks_row_number_column(const Fields& names, Rows below) {
  for (std::size_t i = 0; i < below.size(); ++i) {
    if (below[i].fields.size() != names.size() + 1 || below[i].field(0) != std::to_string(i + 1)) return false;
  }
  return !below.empty();
}

// A title may have any shape, but it names no node.
bool could_be_title(const Sample::Row& row, Rows below) {
  return row.filled() < 2 || (!(is_quantity(row.field(0)) && is_quantity(row.field(1))) && !recurs(row, below, false));
}

Header header_at(const Sample& sample, std::size_t place, bool named) {
  Header header{.names = sample.rows[place].fields, .first_row = place + 1, .title_rows = place};
  const Rows below = Rows(sample.rows).subspan(place + 1);
  if (lacks_row_number_column(header.names, below)) header.names.insert(header.names.begin(), "");
  // Words above numbers that do not line up with them are a title.
  if (!named && sample.dialect.spaced() && header.names.size() != width_of(below)) {
    return {.names = {}, .first_row = place + 1, .title_rows = place + 1};
  }
  return header;
}

Header without_header_row(const Sample& sample, const Fields& wanted, bool comments_count) {
  Header header;
  const Rows rows = sample.rows;
  while (header.first_row < rows.size() && rows[header.first_row].filled() < 2) ++header.first_row;
  // Many lone names are not a title, and the first of them will be reported.
  if (header.first_row == rows.size() || header.first_row > most_title_rows) header.first_row = 0;
  header.title_rows = header.first_row;
  const Fields& comment = sample.last_comment;
  const bool fits = comment.size() >= width_of(rows) && (!sample.dialect.spaced() || comment.size() == width_of(rows));
  if (comments_count && fits && std::ranges::none_of(comment, is_quantity) &&
      (names_the_wanted(comment, wanted) || !named_pairs(comment).empty() ||
       (!sample.dialect.spaced() && comment.size() > 2))) {
    header.names = comment;
    header.commented = true;
  }
  return header;
}

}  // namespace

Header find_header(const Sample& sample, const Fields& wanted, std::optional<bool> stated) {
  if (stated == false) return without_header_row(sample, wanted, false);
  const Rows rows = sample.rows;
  std::optional<std::size_t> above_numbers;
  for (std::size_t place = 0; place < std::min(rows.size(), most_title_rows + 1); ++place) {
    const Sample::Row& row = rows[place];
    const Rows below = rows.subspan(place + 1);
    if (row.filled() < 2) continue;
    // "Edges from A to B" is a title, though it has the words of a header.
    const bool is_sentence = sample.dialect.spaced() && !below.empty() && row.fields.size() > width_of(below);
    if (!is_sentence && (names_the_wanted(row.fields, wanted) || has_known_names(row, rows.first(place), below) ||
                         is_above_row_numbers(row, below))) {
      return header_at(sample, place, true);
    }
    const bool titled_well = place == 0 || rows[place - 1].filled() != row.filled() || below.size() >= 5;
    if (!above_numbers && titled_well && is_text_above_numbers(row, below) && !recurs(row, below, false))
      above_numbers = place;
    if (!could_be_title(row, below)) break;
    // Below a full row of a table with separators, only numbers can show that it was no edge.
    if (!sample.dialect.spaced() && place >= 2 && row.filled() == width_of(below) &&
        rows[place - 1].filled() == row.filled())
      break;
  }
  if (above_numbers) return header_at(sample, *above_numbers, false);
  Header header = without_header_row(sample, wanted, true);
  return stated == true && !header.commented && !rows.empty() ? header_at(sample, header.first_row, true) : header;
}

std::optional<std::size_t> matrix_labels(const Sample& sample) {
  for (std::size_t place = 0; place + 2 < sample.rows.size() && place <= most_title_rows; ++place) {
    const Fields& labels = sample.rows[place].fields;
    const Rows below = Rows(sample.rows).subspan(place + 1);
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

}  // namespace kith
