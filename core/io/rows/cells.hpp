// What a single cell of a table may mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kith {

bool is_digits(std::string_view cell);
// Empty, or one of the marks that tools write for a missing value.
bool is_missing(std::string_view cell);
// A number, a date or a time, in any spelling: digits and punctuation.
bool is_quantity(std::string_view cell);

// For 1 and 0, true and false, yes and no, and the two signs, in their usual spellings.
std::optional<bool> truth_of(std::string_view cell);
// Whether a false value is spelt as -1 or "negative", which may also be a hostile edge.
bool is_negative_sign(std::string_view cell);

// Whether a spreadsheet would run this text as a formula once its leading apostrophes are gone. CSV output puts one
// more apostrophe before such text, and the table reader takes one off.
bool looks_like_formula(std::string_view text);

// A number with a decimal point or comma. Throws if it is neither, or could be either, as 1,000 can.
double cell_number(std::string_view cell);

// "combined_score>=700".
class Condition {
 public:
  explicit Condition(std::string_view text);

  const std::string& column() const { return column_; }
  // A missing value is never more or less than a number.
  bool holds(std::string_view cell) const;

 private:
  std::string column_, text_;
  std::optional<double> number_;
  bool if_less_ = false, if_equal_ = false, if_greater_ = false;
};

}  // namespace kith
