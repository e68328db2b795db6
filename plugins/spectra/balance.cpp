#include "balance.hpp"

#include <cmath>

namespace spectra {

using kith::Node;
using kith::SparseRows;

SparseRows balanced(const SparseRows& given) {
  double described = 0;
  for (Node x = 0; x < given.size(); ++x) described += given.length(x) > 0 ? 1 : 0;
  const SparseRows columns = given.transposed();
  std::vector<double> mean(given.width);
  std::vector<double> factor(given.width);
  std::vector<Node> measurements;
  for (Node column = 0; column < given.width; ++column) {
    const std::span<const double> values = columns.values_of(column);
    const auto holders = static_cast<double>(values.size());
    factor[column] = 1 + std::log((1 + described) / (1 + holders));
    if (2 * holders <= described || std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) continue;
    measurements.push_back(column);
    for (const double value : values) mean[column] += value / described;
    double spread = std::abs(mean[column]) * std::sqrt(described - holders);
    for (const double value : values) spread = std::hypot(spread, value - mean[column]);
    factor[column] = std::sqrt(described) / spread;
  }
  SparseRows rows{given.width};
  for (Node x = 0; x < given.size(); ++x) {
    auto next = given.length(x) == 0 ? measurements.end() : measurements.begin();
    const auto add_zeros_below = [&](Node column) {
      for (; next != measurements.end() && *next <= column; ++next) {
        if (*next < column) rows.add(*next, -mean[*next] * factor[*next]);
      }
    };
    for (std::size_t i = 0; i < given.length(x); ++i) {
      const Node column = given.columns_of(x)[i];
      add_zeros_below(column);
      rows.add(column, (given.values_of(x)[i] - mean[column]) * factor[column]);
    }
    add_zeros_below(given.width);
    rows.end_row();
  }
  return rows;
}

}  // namespace spectra
