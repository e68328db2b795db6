#pragma once

#include "sample.hpp"

namespace kith {

// What a sample of rows shows of one column.
struct Column {
  Column(std::span<const Sample::Row> rows, std::size_t place);

  Fields values;  // distinct and sorted, with none that is missing
  std::size_t filled = 0, zeros = 0;
  bool is_numeric = true, is_whole = true;
  bool is_text = false;  // some value is neither a number nor a date
  bool is_truth = true;  // it holds nothing but 0 and 1, or true and false
  bool is_time = false;  // dates, or seconds or milliseconds from 1989 to 2039
  bool is_year = false;
  bool is_share = false;     // it has fractions below 1, which no name is
  double low = 0, high = 0;  // of its numbers, less the highest tenth: counts have a long tail, and ids have none

  bool has_few_values() const { return values.size() <= 10; }
  bool has_repeats() const { return values.size() < filled; }
  std::size_t values_shared_with(const Column& other) const;
  // From 0 to 1: how far the two draw on one set of names. Samples of a large network share few values, so for whole
  // numbers the overlap of their ranges counts too.
  double likeness_to(const Column& other) const;
};

}  // namespace kith
