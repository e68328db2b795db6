#include "times.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <chrono>

#include "cells.hpp"

namespace kith {
namespace {

class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  std::optional<long double> seconds_since_1970(DayOrder order) {
    const std::chrono::year_month_day date = calendar_date(order);
    if (!sound_ || !date.ok()) return std::nullopt;
    long double seconds = 86400.0L * std::chrono::sys_days(date).time_since_epoch().count();
    if (skip("Tt ")) {
      seconds += time_of_day();
      seconds -= zone();
    }
    return rest_.empty() && sound_ ? std::optional(seconds) : std::nullopt;
  }

 private:
  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool at_digit() const { return is_digits(rest_.substr(0, 1)); }

  int number(int fewest_digits, int most_digits, int highest = 9999) {
    int value = 0;
    int digits = 0;
    for (; digits < most_digits && at_digit(); ++digits, rest_.remove_prefix(1)) value = 10 * value + (rest_[0] - '0');
    sound_ = sound_ && digits >= fewest_digits && value <= highest;
    return value;
  }

  // Of "Jan" or "January". 0 if no month's name comes next.
  int named_month() {
    constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
    std::size_t length = 0;
    while (length < rest_.size() && std::isalpha(static_cast<unsigned char>(rest_[length])) != 0) ++length;
    if (length < 3) return 0;
    const std::string word = lower_case(rest_.substr(0, length));
    const auto* const found =
        std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
    if (found == names.end()) return 0;
    rest_.remove_prefix(length);
    return static_cast<int>(found - names.begin()) + 1;
  }

  // The month by its name, or a number of a month or a day, and the marks after it.
  std::pair<int, bool> part_of_date() {
    const int month = named_month();
    const int value = month != 0 ? month : number(1, 2);
    const bool parted = skip("-/.,");
    sound_ = (skip(" ") || parted) && sound_;
    return {value, month != 0};
  }

  std::chrono::year_month_day calendar_date(DayOrder order) {
    if (rest_.size() > 4 && is_digits(rest_.substr(0, 4))) {
      const int year = number(4, 4);
      sound_ = skip("-/.");
      const int month = part_of_date().first;
      return std::chrono::year(year) / month / number(1, 2);
    }
    const auto [first, first_is_named] = part_of_date();
    const auto [second, second_is_named] = part_of_date();
    const std::chrono::year year(number(4, 4));
    if (first_is_named || second_is_named) order = first_is_named ? DayOrder::month_first : DayOrder::day_first;
    sound_ = sound_ && order != DayOrder::unknown;
    return order == DayOrder::day_first ? year / second / first : year / first / second;
  }

  long double time_of_day() {
    int hour = number(1, 2, 24);
    sound_ = sound_ && skip(":");
    long double seconds = 60 * number(2, 2, 59);
    if (skip(":")) seconds += number(2, 2, 60);
    if (skip(".,")) {
      for (long double unit = 0.1L; at_digit(); unit /= 10) seconds += unit * number(1, 1);
    }
    skip(" ");
    if (const std::string half = lower_case(rest_.substr(0, 3)); half == "am" || half == "pm") {
      hour = hour % 12 + (half == "pm" ? 12 : 0);
      rest_ = {};
    }
    return 3600 * hour + seconds;
  }

  // Seconds ahead of UTC.
  int zone() {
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

std::optional<long double> parse_date(std::string_view cell, DayOrder order) {
  return DateScanner(cell).seconds_since_1970(order);
}

bool is_date(std::string_view cell) {
  return parse_date(cell, DayOrder::day_first) || parse_date(cell, DayOrder::month_first);
}

DayOrder day_order_of(std::span<const std::string> cells) {
  const auto fits = [&](DayOrder order) {
    return std::ranges::all_of(cells, [order](const std::string& cell) { return parse_date(cell, order).has_value(); });
  };
  const bool day_first = fits(DayOrder::day_first);
  if (day_first == fits(DayOrder::month_first)) return DayOrder::unknown;
  return day_first ? DayOrder::day_first : DayOrder::month_first;
}

Time cell_time(std::string_view cell, DayOrder order) {
  if (std::int64_t whole = 0; is_digits(cell) && std::from_chars(cell.begin(), cell.end(), whole).ec == std::errc())
    return {static_cast<long double>(whole), false};
  if (const std::optional<double> value = parse_number(cell)) {
    // The whole part is exact, so seconds keep their nanoseconds.
    const std::size_t point = cell.find('.');
    const bool is_long = cell.size() > 16 && is_digits(cell.substr(0, point)) && is_digits(cell.substr(point + 1));
    if (!is_long || point == std::string_view::npos) return {*value, false};
    return {cell_time(cell.substr(0, point), order).value + parse_number(cell.substr(point)).value_or(0), false};
  }
  if (const std::optional<long double> seconds = parse_date(cell, order)) return {*seconds, true};
  if (cell.find_first_not_of("-0123456789,") == std::string_view::npos && cell.find(',') != std::string_view::npos)
    return {cell_number(cell), false};
  throw invalid(fmt::format("{} {}; write times as 2024-01-31 or 2024-01-31 14:30:00", quote(cell),
                            is_date(cell) ? "may have the day or the month first" : "is neither a number nor a date"));
}

Buffer<double> doubles_in_order(std::span<const long double> times) {
  Buffer<double> doubles(times.begin(), times.end());
  if (std::ranges::equal(doubles, times)) return doubles;
  std::vector<long double> distinct(times.begin(), times.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const auto as_double = [](long double time) { return static_cast<double>(time); };
  if (std::ranges::adjacent_find(distinct, {}, as_double) == distinct.end()) return doubles;
  for (std::size_t i = 0; i < times.size(); ++i)
    doubles[i] = static_cast<double>(std::ranges::lower_bound(distinct, times[i]) - distinct.begin());
  return doubles;
}

}  // namespace kith
