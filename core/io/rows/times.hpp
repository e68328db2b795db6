// Times as people write them.
#pragma once

#include <kith/sdk/buffer.hpp>

#include <optional>
#include <span>
#include <string>

namespace kith {

// Of dates that end with the year, such as 01/02/2024.
enum class DayOrder { unknown, day_first, month_first };

struct Time {
  // For a date, seconds since 1970. A double cannot tell nanoseconds since then apart.
  long double value;
  bool is_date;
};

// Seconds since 1970, if the cell is a date, with or without a time of day.
std::optional<long double> parse_date(std::string_view cell, DayOrder order);
// In either order.
bool is_date(std::string_view cell);
// The one order in which all the cells are dates, if there is just one.
DayOrder day_order_of(std::span<const std::string> cells);

// A number or a date. Throws for anything else.
Time cell_time(std::string_view cell, DayOrder order);

// The times themselves or, if doubles would make two of them equal, their ranks.
Buffer<double> doubles_in_order(std::span<const long double> times);

}  // namespace kith
