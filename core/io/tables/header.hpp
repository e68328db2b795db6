#pragma once

#include "sample.hpp"

namespace kith {

// What stands above a table's data.
struct Header {
  Fields names;                // empty if the columns have none
  std::size_t first_row = 0;   // of the data, in the sample
  std::size_t title_rows = 0;  // above the names or the data
  bool commented = false;      // the names stand in a comment
};

// `wanted` are the names that the user has given for columns; `stated` is the `header` option.
Header find_header(const Sample& sample, const Fields& wanted, std::optional<bool> stated);

// The row of the sample that names the columns of a matrix whose rows have the same names.
std::optional<std::size_t> matrix_labels(const Sample& sample);

}  // namespace kith
