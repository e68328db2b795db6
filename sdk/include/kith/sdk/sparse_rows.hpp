#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <numeric>

namespace kith {

// A sparse matrix, row by row, each in ascending columns. `values` is empty if it has only a pattern.
struct SparseRows {
  Node width = 0;
  Buffer<std::uint64_t> offsets = {0};
  Buffer<Node> columns = {};
  Buffer<double> values = {};

  Node size() const { return static_cast<Node>(offsets.size() - 1); }
  std::span<const Node> columns_of(Node row) const { return {columns.data() + offsets[row], length(row)}; }
  std::span<const double> values_of(Node row) const { return {values.data() + offsets[row], length(row)}; }
  std::span<double> values_of(Node row) { return {values.data() + offsets[row], length(row)}; }
  std::size_t length(Node row) const { return offsets[row + 1] - offsets[row]; }

  // To the row after the last. A value of 0 is left out.
  void add(Node column, double value) {
    if (value == 0) return;
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { offsets.push_back(columns.size()); }
  // A copy of another's row, which may be its own.
  void add_row(const SparseRows& from, Node row) {
    for (std::uint64_t i = from.offsets[row]; i < from.offsets[row + 1]; ++i) add(from.columns[i], from.values[i]);
    end_row();
  }

  // for_entries(visit) calls visit(row, column, value) for each entry, each row's in ascending columns. It is called
  // twice.
  template <class ForEntries>
  static SparseRows of_entries(Node rows, Node width, bool has_values, const ForEntries& for_entries) {
    // offsets[x + 1] is x's cursor, and ends up at the end of x's row.
    SparseRows matrix{width, Buffer<std::uint64_t>(std::size_t{rows} + 2, 0)};
    for_entries([&](Node row, Node /*column*/, double /*value*/) { ++matrix.offsets[row + 2]; });
    std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
    matrix.columns.resize(matrix.offsets.back());
    matrix.values.resize(has_values ? matrix.offsets.back() : 0);
    for_entries([&](Node row, Node column, double value) {
      const std::uint64_t place = matrix.offsets[row + 1]++;
      matrix.columns[place] = column;
      if (has_values) matrix.values[place] = value;
    });
    matrix.offsets.pop_back();
    return matrix;
  }

  // With at least `least_rows` rows.
  SparseRows transposed(Node least_rows = 0) const {
    return of_entries(std::max(width, least_rows), size(), true, [this](const auto& visit) {
      for (Node row = 0; row < size(); ++row) {
        for (std::uint64_t i = offsets[row]; i < offsets[row + 1]; ++i) visit(columns[i], row, values[i]);
      }
    });
  }

  // The rows as lists of neighbours, which need not be symmetric. They are weighted if there are `strengths`.
  Graph as_lists(std::span<const double> strengths = {}) const {
    const Graph lists(size(), offsets.data(), columns.data());
    return strengths.empty() ? lists : lists.with_weights(values.data(), strengths.data());
  }
  // Empty if there are no values.
  Buffer<double> row_sums() const {
    Buffer<double> sums(values.empty() ? 0 : size());
    for (Node row = 0; row < sums.size(); ++row)
      sums[row] = std::accumulate(values_of(row).begin(), values_of(row).end(), 0.0);
    return sums;
  }

  kith_attributes abi() const {
    return {sizeof(kith_attributes), size(), width, offsets.data(), columns.data(), values.data()};
  }
};

// A copy of the nodes' attributes. Throws if the network has none.
inline SparseRows attributes_of(Graph graph) {
  const kith_attributes* const given = graph.attributes();
  if (given == nullptr) throw graph.lacks("attributes of the nodes", "give their file with the option `attributes`");
  const std::uint64_t entries = given->offsets[given->row_count];
  return {given->column_count, Buffer<std::uint64_t>(given->offsets, given->offsets + given->row_count + 1),
          Buffer<Node>(given->columns, given->columns + entries),
          Buffer<double>(given->values, given->values + entries)};
}

}  // namespace kith
