#pragma once

#include <kith/detail/simd.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/error.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace stack {

// The features of some pairs: a row for each pair, and a named column for each feature.
class Table {
 public:
  // Columns are padded with zeros to a multiple of this, for vector code.
  static constexpr std::size_t block = 64;

  explicit Table(std::size_t rows = 0) : rows_(rows) {}

  std::size_t rows() const { return rows_; }
  const std::vector<std::string>& names() const { return names_; }
  const float* column(std::size_t position) const { return columns_[position].data(); }
  const float* column(std::string_view name) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) throw kith::failure("stack has no feature " + std::string(name));
    return column(static_cast<std::size_t>(found - names_.begin()));
  }

  // Appends the column of value(row). Earlier columns stay where they are.
  template <class Value>
  void add(std::string name, Value&& value) {
    names_.push_back(std::move(name));
    kith::Buffer<float>& added = columns_.emplace_back((rows_ + block - 1) / block * block);
    float* const values = added.data();
    for (std::size_t row = 0; row < rows_; ++row) values[row] = static_cast<float>(value(row));
    std::fill(values + rows_, values + added.size(), 0);
  }

 private:
  std::size_t rows_;
  std::vector<std::string> names_;
  std::vector<kith::Buffer<float>> columns_;
};

}  // namespace stack
