#pragma once

#include <kith/detail/simd.hpp>

#include "edge_rows.hpp"

namespace kith {

// Reads the usual large file, whose lines begin with two small numbers, and may go on with a weight and a time, without
// splitting them into fields.
class PlainRows {
 public:
  PlainRows(const Layout& layout, const RowPlan& plan, const ReadOptions& options, Simd simd);

  // Returns the first line that is anything else, or that is near the end.
  const char* take(const char* line, const char* end, NamedPairs& listed, TimeCells& times) const;

 private:
  const char* take_one(const char* line, NamedPairs& listed, TimeCells& times) const;
  // `at` is where the nodes end. Returns where the last of the two values ends, or null if they are not plain.
  const char* read_values(const char* at, double& weight, std::int64_t& time) const;

  const Text& text_;
  std::size_t weight_column_, time_column_;  // 0 for none
  char separator_, alternative_;
  bool applies_, may_skip_the_rest_, keep_lines_;
  Simd simd_;                     // for lines that hold nothing but the two numbers
  std::string_view third_field_;  // if a row with any other is not plain
};

}  // namespace kith
