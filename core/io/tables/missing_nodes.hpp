#pragma once

#include <set>

#include "rows/records.hpp"

namespace kith {

// Tells the nodes of a table from the marks, such as NA, that stand where a node is missing. A mark may also be a name,
// so the option `na` decides; without it, `ask` throws a Question about those that were met.
class MissingNodes {
 public:
  // In a table that quotes only where it must, as Kith's own do, `quotes_make_names`.
  MissingNodes(const ReadOptions& options, bool quotes_make_names)
      : options_(options), quotes_make_names_(quotes_make_names) {}

  bool is_left_out(const Records& records, std::size_t column);
  // Takes in what was met further down the file.
  void append(const MissingNodes& later);
  void ask(const Text& text) const;

 private:
  const ReadOptions& options_;
  bool quotes_make_names_;
  std::set<std::string> met_;
  const char* first_met_ = nullptr;
};

}  // namespace kith
