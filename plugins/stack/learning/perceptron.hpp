#pragma once

#include <kith/detail/simd.hpp>

#include "../examples/examples.hpp"

namespace stack {

// A logistic regression on the scaled features, plus one hidden layer of rectified units. Trees are flat beyond their
// last threshold, which is where the best pairs lie; this goes on rising. With few examples, the penalty on the hidden
// layer leaves little but the regression.
class Perceptron {
 public:
  static constexpr std::size_t units = 32;  // the first is the regression

  Perceptron() = default;
  // Learns from the examples that are `listed`, on the calling thread. `scaled` has their features row by row.
  Perceptron(kith::Host host, const Examples& examples, const kith::Buffer<float>& scaled,
             std::vector<std::uint32_t> listed, std::uint64_t seed);

  // Adds to `sums` what it adds to the examples' log odds, for each row.
  void add_to(const Table& scaled, kith::Simd simd, float* sums) const;

 private:
  kith::Buffer<float> weights_;  // [input · units + unit], and then each unit's weight in the output
};

}  // namespace stack
