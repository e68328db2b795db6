#pragma once

#include <kith/detail/simd.hpp>

#include "edge_rows.hpp"

namespace kith {

// Reads the usual large file, whose lines begin with two small numbers, without splitting them into fields.
class PlainRows {
 public:
  PlainRows(const Layout& layout, const RowPlan& plan, const ReadOptions& options, Simd simd);

  // Returns the first line that is anything else, or that is near the end.
  const char* take(const char* line, const char* end, NamedPairs& listed) const;

 private:
  const char* take_one(const char* line, NamedPairs& listed) const;

  const Text& text_;
  char separator_, alternative_;
  bool applies_, may_skip_the_rest_, keep_lines_;
  Simd simd_;                     // for lines that hold nothing but the two numbers
  std::string_view third_field_;  // if a row with any other is not plain
};

}  // namespace kith
