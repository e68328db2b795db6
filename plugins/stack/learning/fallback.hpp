// A model that does not clearly beat the best index among its features is mixed with that index. With few examples it
// may be the worse of the two, and a plain index suffers less where links are not missing at random.
#pragma once

#include "odds.hpp"

namespace stack {

class Fallback {
 public:
  Fallback() = default;
  // `log_shares` are the examples' shares of links by models that did not learn from them.
  Fallback(kith::Host host, const Examples& examples, std::span<const double> log_shares);

  std::size_t feature() const { return feature_; }
  double weight() const { return weight_; }
  // The logarithm of the weighted mean of the two shares.
  double mix(double log_share, float of_feature) const;

 private:
  std::size_t feature_ = 0;
  double weight_ = 0;
  kith::detail::Calibration calibration_;
};

}  // namespace stack
