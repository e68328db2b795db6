#pragma once

#include "boosting.hpp"
#include "regression.hpp"

namespace stack {

// What one point of a sweep has learnt: the mean of boosted trees and a regression, which err in different ways.
class Model {
 public:
  Model(kith::Host host, const Examples& examples, unsigned trees, unsigned depth);
  Model(Model&&) = default;  // a copy's shares would point at this one's names

  // For each row, the log odds that it is an edge, supposing that a fold's worth of edges is missing.
  void score(const Table& table, double* scores) const;

  // Each feature's share of the trees' gain, largest first.
  std::span<const kith_diagnostic> shares() const { return shares_; }

 private:
  kith::Simd simd_;
  double offset_;
  BoostedTrees trees_;
  Regression regression_;
  std::vector<std::string> names_;
  std::vector<kith_diagnostic> shares_;
};

}  // namespace stack
