#pragma once

#include <kith/sdk/sparse_rows.hpp>

#include <cmath>

#include "bytes/source.hpp"

namespace kith {

struct Entry {
  Node row, column;
  double value;
};

// Appends `count` rows, from entries in any order whose rows count from 0. Those of one cell add up.
inline void append_rows(std::span<Entry> entries, Node count, SparseRows& rows, const Text& text) {
  if (!std::ranges::is_sorted(entries, {}, &Entry::row)) std::ranges::stable_sort(entries, {}, &Entry::row);
  auto next = entries.begin();
  for (Node row = 0; row < count; ++row) {
    const auto end = std::find_if(next, entries.end(), [row](const Entry& entry) { return entry.row != row; });
    if (!std::ranges::is_sorted(next, end, {}, &Entry::column)) std::ranges::sort(next, end, {}, &Entry::column);
    while (next != end) {
      Entry sum = *next;
      while (++next != end && next->column == sum.column) sum.value += next->value;
      if (!std::isfinite(sum.value))
        throw text.error("has values that add up to more than a number can hold; rescale them");
      rows.add(sum.column, sum.value);
    }
    rows.end_row();
  }
}

}  // namespace kith
