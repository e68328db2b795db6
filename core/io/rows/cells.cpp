#include "cells.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace kith {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

bool is_digits(std::string_view cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); }

bool is_missing(std::string_view cell) {
  if (cell.empty() || cell.size() > 12 || is_digit(cell[0])) return cell.empty();
  // A spreadsheet's errors, in any language: #N/A, #NV, #REF!, #NAME?
  if (cell[0] == '#') return cell.starts_with("#N/") || cell == "#NV" || cell.ends_with('!') || cell.ends_with('?');
  constexpr std::array<std::string_view, 13> marks{"-",   ".",    "NA",   "N/A",  "n/a", "NaN", "nan",
                                                   "NAN", "NULL", "null", "None", "\\N", "<NA>"};
  return cell.size() <= 4 && std::ranges::count(marks, cell) > 0;
}

std::optional<bool> truth_of(std::string_view cell) {
  if (cell.empty() || cell.size() > 30) return std::nullopt;
  if (is_digit(cell[0]) || cell[0] == '-' || cell[0] == '+') {
    const std::optional<double> number = cell.substr(1) == ",0" ? cell[0] - '0' : parse_number(cell);
    return number == 0.0 || number == 1.0 || number == -1.0 ? std::optional(number == 1.0) : std::nullopt;
  }
  // With the words that spreadsheets write in other languages.
  constexpr std::array<std::string_view, 22> spellings{
      "false",    "true",   "no",   "yes",  "f",    "t",     "n",         "y",     "neg",  "pos",    "negative",
      "positive", "falsch", "wahr", "faux", "vrai", "falso", "verdadero", "falso", "vero", "onwaar", "waar"};
  const auto* const found = std::ranges::find(spellings, lower_case(cell));
  return found == spellings.end() ? std::nullopt : std::optional((found - spellings.begin()) % 2 == 1);
}

bool is_negative_sign(std::string_view cell) { return cell.starts_with('-') || lower_case(cell).starts_with("neg"); }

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

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  if (first == std::string_view::npos) return false;
  text.remove_prefix(first);
  const std::string_view unpadded = trimmed(text);
  const bool starts_formula = !unpadded.empty() && std::string_view("=+-@").find(unpadded[0]) != std::string_view::npos;
  return text[0] == '\t' || text[0] == '\r' || (starts_formula && !parse_number(text));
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
