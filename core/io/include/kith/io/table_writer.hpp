#pragma once

#include <kith/runtime/names.hpp>
#include <kith/runtime/resources.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

enum class TableFormat { aligned, csv, json };

// Takes the pieces of an output, in order.
using Output = std::function<void(std::string_view)>;

// Writes rows cell by cell, in bounded memory. JSON is an array with an object for each row.
class TableWriter {
 public:
  TableWriter(TableFormat format, std::vector<std::string> columns, Output output);

  TableWriter& text(std::string_view value);
  // In CSV and JSON, the shortest form that reads back exactly. NaN is an empty cell.
  TableWriter& number(double value);
  // Whole rows, much faster than cell by cell: the names of a pair, and its value in each of `columns`.
  void pair_rows(const Nodes& nodes, std::span<const Pair> pairs, std::span<const std::span<const double>> columns,
                 const Resources& resources);
  // Call it after the last row.
  void finish();

 private:
  struct Cell {
    std::string text;
    bool is_number;
  };

  void begin_cell();
  void end_cell();
  void align_waiting_rows();

  TableFormat format_;
  std::vector<std::string> columns_;
  Output output_;
  std::string buffer_;
  std::size_t column_ = 0;
  bool any_row_ = false;
  std::vector<Cell> waiting_;  // aligned rows wait until their widths are known
  std::vector<std::size_t> widths_;
  std::vector<Buffer<char>> pieces_;  // of pair_rows
};

// What these write, the readers give back unchanged.
void write_edges(const Nodes& nodes, std::span<const Pair> edges, TableFormat format, const Output& output,
                 const Resources& resources = {}, std::span<const double> weights = {},
                 std::span<const double> times = {});
void write_nodes(const Nodes& nodes, const Output& output);

}  // namespace kith
