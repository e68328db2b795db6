#pragma once

#include "layout.hpp"
#include "rows/cells.hpp"
#include "rows/edge_values.hpp"

namespace kith {

// What to take from each row of a table.
struct RowPlan {
  struct Filter {
    std::size_t column = 0;
    Condition condition;
  };

  std::vector<Filter> filters = {};
  std::optional<std::size_t> time_column = {}, score_column = {}, weight_column = {};
  bool keep_lines = false;
  bool is_signed = false;
  std::function<bool(std::string_view)> is_node = {};  // such a name marks no missing node
  std::vector<std::size_t> truth_columns = {};         // those that hold only truth values, as far as the sample shows
};

struct EdgeRows {
  NamedPairs listed;
  WeightCells weight_cells;
  std::uint64_t filtered = 0;  // rows that failed a condition
  std::uint64_t unnamed = 0;   // rows with a missing node
  std::uint64_t comments = 0;  // among the data
  // The plan's truth columns that hold both values and no other, and how they spell false and true.
  std::vector<std::pair<std::size_t, std::array<std::string, 2>>> truth_columns;
};

EdgeRows read_edge_rows(const Layout& layout, const RowPlan& plan, const ReadOptions& options,
                        const Resources& resources);

}  // namespace kith
