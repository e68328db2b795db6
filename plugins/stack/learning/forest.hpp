#pragma once

#include <kith/detail/simd.hpp>

#include <cstdint>

#include "../features/table.hpp"

namespace stack {

// Regression trees, in a form that scores many rows at once. Every row takes every branch, and comparisons then pick
// among the results: for shallow trees, vectors make that several times faster than following one path for each row.
class Forest {
 public:
  static constexpr unsigned deepest = 8;

  // A tree is added in postorder: the rows below the threshold, then the others, then their split.
  void add_leaf(float value) { steps_.push_back({leaf, value}); }
  void add_split(std::uint32_t feature, float threshold) { steps_.push_back({feature, threshold}); }
  void end_tree() { steps_.push_back({end, 0}); }

  // Adds the trees' values to `sums`, which has room for a whole table, and is aligned as a Buffer is.
  void add_to(const Table& table, kith::Simd simd, float* sums) const;

 private:
  static constexpr std::size_t block = 64;  // rows at a time
  static constexpr std::uint32_t leaf = UINT32_MAX, end = UINT32_MAX - 1;
  struct Step {
    std::uint32_t feature;
    float value;
  };

  void predict_block(const Table& table, std::size_t first_row, float* sums) const;

  std::vector<Step> steps_;
};

}  // namespace stack
