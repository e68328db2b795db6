#pragma once

#include "examples.hpp"

namespace stack {

// Ridge logistic regression on the features' logarithms. Trees are flat beyond their last threshold, which is where
// the best pairs lie; this goes on rising.
class Regression {
 public:
  Regression() = default;
  Regression(kith::Host host, const Examples& examples);

  // What it adds to the examples' log odds, for each row.
  kith::Buffer<float> predict(const Table& table, kith::Simd simd) const;

  // Brings a feature to a mean of 0 and a variance of 1.
  struct Scale {
    float gain = 1, mean = 0, inverse_deviation = 1;
    float operator()(float value) const;
  };

 private:
  std::vector<Scale> scales_;
  std::vector<double> weights_;  // the intercept is last
};

}  // namespace stack
