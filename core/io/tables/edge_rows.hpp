#pragma once

#include "cells.hpp"
#include "layout.hpp"

namespace kith {

// What to take from each row of a table.
struct RowPlan {
  struct Filter {
    std::size_t column = 0;
    Condition condition;
  };

  std::vector<Filter> filters;
  std::optional<std::size_t> value_column;
  bool values_are_times = false;
  bool keep_lines = false;
};

struct EdgeRows {
  NamedPairs listed;
  std::uint64_t filtered = 0;  // rows that failed a condition
  std::uint64_t unnamed = 0;   // rows with "-" for a node
  std::uint64_t comments = 0;  // among the data
};

EdgeRows read_edge_rows(const Text& text, const Layout& layout, const RowPlan& plan, const Resources& resources);

}  // namespace kith
