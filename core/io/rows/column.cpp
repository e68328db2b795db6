#include "column.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <cmath>

#include "cells.hpp"
#include "times.hpp"

namespace kith {

Column::Column(std::span<const Sample::Row> rows, std::size_t place) {
  for (const Sample::Row& row : rows) {
    if (is_missing(row.field(place))) continue;
    values.emplace_back(row.field(place));
    zeros += static_cast<std::size_t>(values.back()[0] == '0' && truth_of(values.back()) == false);
  }
  filled = values.size();
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  bool all_dates = true;
  std::vector<double> numbers;
  for (const std::string& value : values) {
    const std::optional<double> number = parse_number(value);
    const bool dated = !number && all_dates && is_date(value);
    all_dates = dated;
    is_numeric = is_numeric && (number || (is_quantity(value) && value.find(',') != std::string::npos));
    is_whole = is_whole && number && *number == std::floor(*number);
    is_text = is_text || !(number || dated || is_quantity(value));
    is_truth = is_truth && truth_of(value);
    is_share = is_share || (number && *number != 0 && std::abs(*number) < 1);
    if (number) numbers.push_back(*number);
  }
  is_time = filled > 0 && all_dates;
  if (numbers.empty()) return;
  std::ranges::sort(numbers);
  low = numbers.front();
  high = numbers[numbers.size() - 1 - numbers.size() / 10];
  is_year = is_whole && low >= 1800 && numbers.back() <= 2100;
  const auto is_within_years = [&](double unit) { return low > 6e8 * unit && numbers.back() < 2.2e9 * unit; };
  is_time = is_numeric && (is_within_years(1) || is_within_years(1000));
}

std::size_t Column::values_shared_with(const Column& other) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      values, [&](const std::string& value) { return std::ranges::binary_search(other.values, value); }));
}

double Column::likeness_to(const Column& other) const {
  if (filled == 0 || other.filled == 0) return 0;
  const auto shared = static_cast<double>(values_shared_with(other));
  const double of_values = shared / (static_cast<double>(values.size() + other.values.size()) - shared);
  if (!is_whole || !other.is_whole) return of_values;
  return std::max(of_values, (std::min(high, other.high) - std::max(low, other.low) + 1) /
                                 (std::max(high, other.high) - std::min(low, other.low) + 1));
}

}  // namespace kith
