#pragma once

#include <array>

#include "header.hpp"
#include "rows/column.hpp"

namespace kith {

using ColumnPair = std::array<std::size_t, 2>;

// How a table's rows are to be read.
struct Layout {
  // It leaves `nodes` at the first two columns.
  Layout(const Text& table, const Sample& sample, const HeaderHints& hints);

  const Text& text;
  Dialect dialect;
  Header header;
  const char* top;                // where the header, or else the data, begins
  const char* data;               // where the first row of data begins
  std::vector<Sample::Row> rows;  // a sample of the data
  std::vector<Column> columns;    // the first few dozen, if there are more than two
  std::size_t width = 2;          // of the header, or else of the widest row sampled
  bool outgrows_header = false;   // every row sampled has more fields than the header

  ColumnPair nodes{0, 1};
  bool guessed = true;  // the user did not choose the node columns, so rows that contradict the guess are errors

  bool has_header() const { return !header.names.empty(); }
  bool holds_nodes(std::size_t column) const { return column == nodes[0] || column == nodes[1]; }
  // Whether every node sampled is a number.
  bool is_numbered() const;
  // Whether further columns hold words, and not only numbers.
  bool has_text_extras() const;

  // A column by name, or by position from 1.
  std::size_t column(const std::string& wanted) const;
  // Empty if it has none.
  std::string_view name_of(std::size_t column) const;
  std::string column_title(std::size_t column) const;
  // `comparison` is such as "=1".
  std::string condition_on(std::size_t column, const std::string& comparison) const;
  Remedy remedy_of_columns(ColumnPair pair) const;
  Question question(const std::string& cause, std::vector<Remedy> remedies) const {
    return text.question(cause, std::move(remedies), top);
  }
};

}  // namespace kith
