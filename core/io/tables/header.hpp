#pragma once

#include <functional>

#include "rows/sample.hpp"

namespace kith {

// What stands above a table's data.
struct Header {
  Fields names;                // empty if the columns have none
  std::size_t first_row = 0;   // of the data, in the sample
  std::size_t title_rows = 0;  // above the names or the data
  bool commented = false;      // the names stand in a comment
};

// What the user, and the files that this one goes with, say about its header.
struct HeaderHints {
  std::optional<bool> stated = {};  // the `header` option
  Fields wanted = {};               // names that the columns are expected to have
  std::function<bool(std::string_view)> is_node = {};
  bool expects_none = false;  // so a doubtful row is an edge
};

// Throws a Question if a row may be a header or an edge.
Header find_header(const Text& text, const Sample& sample, const HeaderHints& hints);

}  // namespace kith
