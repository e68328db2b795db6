#pragma once

#include "column_names.hpp"
#include "records.hpp"

namespace kith {

// The first rows of a table, from which its layout is told.
struct Sample {
  struct Row {
    Fields fields;
    const char* start;
    bool after_gap = false;  // an empty row is above it

    std::string_view field(std::size_t column) const {
      return column < fields.size() ? std::string_view(fields[column]) : "";
    }
    std::size_t filled() const;
  };

  Dialect dialect;
  std::vector<Row> rows;
  const char* end = nullptr;  // of the last row
  Fields last_comment;        // before the first row, split as a row is: it may be a header
};

// Of the widest.
std::size_t width_of(std::span<const Sample::Row> rows);

// Chooses the separator that makes the most sense of the first rows.
Sample take_sample(const Text& text);

// About a thousand rows from all over a table, whose first rows are often unlike the rest; or all that it has.
std::vector<Sample::Row> spread_rows(const Text& text, const char* first_row, Dialect dialect);

std::string separator_name(Dialect dialect);

}  // namespace kith
