#pragma once

#include "column_names.hpp"
#include "records.hpp"

namespace kith {

// The first rows of a table, from which its layout is told.
struct Sample {
  struct Row {
    Fields fields;
    const char* start;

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

// Chooses the separator that makes the most sense of the first rows.
Sample take_sample(const Text& text);

std::string separator_name(Dialect dialect);

}  // namespace kith
