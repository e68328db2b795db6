#pragma once

#include <kith/sdk/buffer.hpp>

namespace stack {

// The features of a few pairs, which stay in the cache: a row for each pair, and a column for each feature.
class Table {
 public:
  // Vector code may read a column up to here, whatever the number of rows.
  static constexpr std::size_t most_rows = 256;
  // From one column to the next. With a power of two, the cells of a row would compete for one place in the cache.
  static constexpr std::size_t stride = most_rows + 16;

  explicit Table(std::size_t columns = 0) : values_(columns * stride, 0) {}

  std::size_t rows = 0;
  std::size_t columns() const { return values_.size() / stride; }
  const float* column(std::size_t position) const { return &values_[position * stride]; }
  float* column(std::size_t position) { return &values_[position * stride]; }

  void copy_row(std::size_t row, float* features) const {
    for (std::size_t i = 0; i < columns(); ++i) features[i] = column(i)[row];
  }
  void set_row(std::size_t row, const float* features) {
    for (std::size_t i = 0; i < columns(); ++i) column(i)[row] = features[i];
  }

 private:
  kith::Buffer<float> values_;
};

}  // namespace stack
