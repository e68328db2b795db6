// What the cells of a table of attributes mean.
#pragma once

#include <kith/runtime/names.hpp>

namespace kith {

// In one letter case and one Unicode form, and with no closing full stop.
std::string folded(std::string_view text);

// Also for a decimal comma, or groups of thousands, which cell_number may then refuse.
bool looks_like_number(std::string_view cell);

// What a first pass finds in a column of a wide table.
class ColumnSurvey {
 public:
  enum class Kind { numbers, categories, text };

  void add(std::string_view cell);
  // Words among numbers are slips, and so errors.
  Kind kind() const;
  // A gap in a measurement says nothing, and so takes the mean. In a column of marks it says no.
  double value_of_gap(std::size_t rows) const { return varies_ && 2 * filled_ > rows ? mean_ : 0; }

 private:
  std::size_t filled_ = 0, numbers_ = 0;
  double mean_ = 0;
  bool varies_ = false, has_lists_ = false, has_spaces_ = false;
  NameTable distinct_;
};

}  // namespace kith
