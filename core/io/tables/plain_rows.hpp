#pragma once

#include "edge_rows.hpp"

namespace kith {

// Reads the usual large file, whose lines begin with two small numbers, without splitting them into fields.
class PlainRows {
 public:
  PlainRows(const Text& text, const Layout& layout, const RowPlan& plan, unsigned vector_bits);

  // Returns the first line that is anything else, or that is near the end.
  const char* take(const char* line, const char* end, NamedPairs& listed) const;

 private:
  const char* take_one(const char* line, NamedPairs& listed) const;

  const Text& text_;
  char separator_, alternative_;
  bool applies_, may_skip_the_rest_, keep_lines_;
  bool wide_ = false;
};

}  // namespace kith
