#include "missing_nodes.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "rows/cells.hpp"

namespace kith {

bool MissingNodes::is_left_out(const Records& records, std::size_t column) {
  const std::string_view cell = records.field(column);
  if (!options_.na.empty())
    return !options_.takes_names_as_written() && (cell.empty() || std::ranges::count(options_.na, cell) > 0);
  if (!is_missing(cell) || (quotes_make_names_ && records.is_quoted(column))) return false;
  met_.emplace(cell);
  if (first_met_ == nullptr) first_met_ = records.start();
  return true;
}

void MissingNodes::append(const MissingNodes& later) {
  met_.insert(later.met_.begin(), later.met_.end());
  if (first_met_ == nullptr) first_met_ = later.first_met_;
}

void MissingNodes::ask(const Text& text) const {
  if (met_.empty()) return;
  const std::vector<std::string> marks(met_.upper_bound(""), met_.end());
  std::vector<Remedy> remedies{{{{"na", joined(marks, ",")}}, "such rows are to be left out"}};
  if (!met_.contains("")) remedies.push_back({{{"na", "none"}}, "that is a node's name"});
  throw text.question(marks.empty() ? "the row lacks a node, and an edge needs two"
                                    : fmt::format("{} may mark a missing node", quote_all(marks, 5)),
                      remedies, first_met_, first_met_);
}

}  // namespace kith
