#include "cells.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace kith {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  std::optional<double> seconds_since_1970() {
    const int year = number(4, 4);
    const int month = skip("-/.") ? number(1, 2) : -1;
    const int day = skip("-/.") ? number(1, 2) : -1;
    if (year < 0 || month < 0 || day < 0) return std::nullopt;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok()) return std::nullopt;
    double seconds = 86400 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
    if (skip("Tt ")) seconds += time_of_day() - zone();
    return rest_.empty() && sound_ ? std::optional(seconds) : std::nullopt;
  }

 private:
  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int number(int fewest_digits, int most_digits, int highest = 9999) {
    int value = 0;
    int digits = 0;
    for (; digits < most_digits && !rest_.empty() && is_digit(rest_[0]); ++digits, rest_.remove_prefix(1)) {
      value = 10 * value + (rest_[0] - '0');
    }
    sound_ = sound_ && digits >= fewest_digits && value <= highest;
    return sound_ ? value : -1;
  }

  double time_of_day() {
    double seconds = 3600 * number(1, 2, 24);
    sound_ = sound_ && skip(":");
    seconds += 60 * number(2, 2, 59);
    if (skip(":")) seconds += number(2, 2, 60);
    if (!skip(".,")) return seconds;
    for (double unit = 0.1; !rest_.empty() && is_digit(rest_[0]); unit /= 10) seconds += unit * number(1, 1);
    return seconds;
  }

  // Seconds ahead of UTC.
  double zone() {
    skip(" ");
    if (rest_ == "UTC") rest_ = {};
    const int sign = rest_.starts_with('-') ? -1 : 1;
    if (skip("Zz") || !skip("+-")) return 0;
    const int hours = number(2, 2, 23);
    skip(":");
    return sign * (3600 * hours + 60 * (rest_.empty() ? 0 : number(2, 2, 59)));
  }

  std::string_view rest_;
  bool sound_ = true;
};

}  // namespace

bool is_digits(std::string_view cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); }

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 13> marks{"",    "-",   "NA",   "N/A",  "n/a",  "#N/A", "NaN",
                                                   "nan", "NAN", "NULL", "null", "None", "\\N"};
  return std::ranges::count(marks, cell) > 0;
}

bool is_quantity(std::string_view cell) {
  if (parse_number(cell)) return true;
  const bool starts_well = !cell.empty() && (is_digit(cell[0]) || cell[0] == '-' || cell[0] == '+');
  const std::string_view allowed =
      cell.find(':') == std::string_view::npos ? "0123456789+-.,/%" : "0123456789+-.,/: TZ";
  return starts_well && std::ranges::any_of(cell, is_digit) &&
         cell.find_first_not_of(allowed) == std::string_view::npos;
}

double cell_number(std::string_view cell) {
  if (const std::optional<double> value = parse_number(cell)) return *value;
  std::string pointed(cell);
  const std::size_t comma = cell.find(',');
  if (comma != std::string_view::npos) pointed[comma] = '.';
  const std::optional<double> value = parse_number(pointed);
  if (!value)
    throw invalid(fmt::format("{} is not a finite number; write it as 1234.5, or choose another column", quote(cell)));
  if (cell.size() - comma == 4 && std::abs(*value) >= 1 && std::abs(*value) < 1000) {
    throw invalid(fmt::format(
        "the comma in {} may mark decimals or thousands; write decimals with a point, and thousands with nothing",
        quote(cell)));
  }
  return *value;
}

Time cell_time(std::string_view cell) {
  if (const std::optional<double> value = parse_number(cell)) return {*value, false};
  if (const std::optional<double> seconds = DateScanner(cell).seconds_since_1970()) return {*seconds, true};
  if (!cell.empty() && cell.find_first_not_of("-0123456789,") == std::string_view::npos &&
      cell.find(',') != std::string_view::npos) {
    return {cell_number(cell), false};
  }
  throw invalid(fmt::format(
      "{} is neither a number nor a date with the year first; write times as 2024-01-31 or 2024-01-31 14:30:00",
      quote(cell)));
}

Condition::Condition(std::string_view text) {
  const std::size_t begin = std::min(text.find_first_of("<>=!"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("<>=!", begin), text.size());
  const std::string_view comparison = text.substr(begin, end - begin);
  column_ = trimmed(text.substr(0, begin));
  text_ = trimmed(text.substr(end));
  if (text_.size() >= 2 && (text_[0] == '"' || text_[0] == '\'') && text_.back() == text_[0]) {
    text_ = text_.substr(1, text_.size() - 2);
  }
  number_ = parse_number(text_);
  if_less_ = comparison == "<" || comparison == "<=" || comparison == "!=";
  if_equal_ = comparison == "=" || comparison == "==" || comparison == "<=" || comparison == ">=";
  if_greater_ = comparison == ">" || comparison == ">=" || comparison == "!=";
  if (column_.empty() || !(if_less_ || if_equal_ || if_greater_) || (if_less_ != if_greater_ && !number_)) {
    throw invalid(
        fmt::format("the condition {} is not understood; write a column, then <, <=, > or >= and a number, or = or != "
                    "and any value, as in 'score>=700'",
                    quote(text)));
  }
}

bool Condition::holds(std::string_view cell) const {
  const bool orders = if_less_ != if_greater_;
  if (!orders && !(number_ && parse_number(cell))) {
    const bool same =
        cell == text_ || (cell.size() == text_.size() && lower_case(cell) == lower_case(text_)) ||
        (number_ && cell.find(',') != std::string_view::npos && is_quantity(cell) && cell_number(cell) == *number_);
    return same == if_equal_;
  }
  const std::optional<double> plain = parse_number(cell);
  if (!plain && is_missing(cell)) return false;
  const double value = plain ? *plain : cell_number(cell);
  return value < *number_ ? if_less_ : value > *number_ ? if_greater_ : if_equal_;
}

}  // namespace kith
