#pragma once

#include "row_scanner.hpp"

namespace kith {

// An index's whole rows, with the far scores filled in; see kith_other_indices.score_rows.
class DenseRows : RowScanner {
 public:
  // `no_edges` has the index's nodes.
  DenseRows(const PreparedIndex& index, Graph no_edges) : RowScanner(index, no_edges) {}

  void write(std::span<const Node> sources, float* scores);

 private:
  void open(const kith_block& /*block*/) override {}
  void put(const kith_block& block, unsigned point, const double* scores) override;
  float* row(unsigned point, unsigned lane) const;

  std::size_t rows_ = 0;  // for each point
  float* scores_ = nullptr;
  std::vector<double> far_scores_;
};

}  // namespace kith
