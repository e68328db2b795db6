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
  const auto cell_of = [](const Entry& entry) { return std::pair(entry.row, entry.column); };
  if (!std::ranges::is_sorted(entries, {}, cell_of)) std::ranges::stable_sort(entries, {}, cell_of);
  auto next = entries.begin();
  for (Node row = 0; row < count; ++row) {
    while (next != entries.end() && next->row == row) {
      Entry sum = *next;
      while (++next != entries.end() && cell_of(*next) == cell_of(sum)) sum.value += next->value;
      if (!std::isfinite(sum.value)) throw text.error("has values that add up to more than a number can hold; rescale them");
      rows.add(sum.column, sum.value);
    }
    rows.end_row();
  }
}

}  // namespace kith
