#pragma once

#include <kith/detail/simd.hpp>

#include "../examples/examples.hpp"

namespace stack {

// Brings the logarithm of each feature to a mean of 0 and a variance of 1.
class Scaling {
 public:
  explicit Scaling(const Examples& examples);

  // `scaled` has one more column, of ones.
  void apply(const Table& table, kith::Simd simd, Table& scaled) const;
  // The same for all the examples, row by row.
  kith::Buffer<float> apply(const Examples& examples, kith::Simd simd) const;

 private:
  std::vector<float> gains_, means_, inverse_deviations_;
};

}  // namespace stack
