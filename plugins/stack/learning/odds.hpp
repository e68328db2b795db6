// Turns a model's scores into log odds.
//
// The examples tell the share of links at each score, but on graphs that lack some edges. The whole graph's scores are
// higher where they grow with density, and lower where they mark gaps. So they are shifted, until the pairs within
// three steps add up to as many links as they did among the examples. Pairs further apart are left out of that sum: a
// held-out edge may have been a node's only one, and a node with no edge is seldom in the whole graph.
#pragma once

#include <kith/detail/calibration.hpp>

#include "../examples/examples.hpp"

namespace stack {

// The links that one held-out edge stands for, if this share of all links is missing. A non-edge stands for 1 / its
// rate.
inline double links_for_each(const Examples& examples, double missing) {
  return examples.known_edges * missing / (1 - missing);
}

// From the logarithms of the examples' scores to the share of links.
kith::detail::Calibration calibration_of(const Examples& examples, std::span<const double> log_scores, double missing);

class Odds {
 public:
  Odds() = default;
  Odds(const Examples& examples, std::span<const double> log_scores, double missing);

  // `sample` has non-edges of the whole graph.
  void shift_to(const Examples& sample, std::span<const double> log_scores);

  double log_odds(double log_score) const {
    return kith::detail::Calibration::log_odds(calibration_.log_share(log_score + shift_));
  }

 private:
  // For each known edge.
  double near_links(const Examples& examples, std::span<const double> log_scores) const;

  kith::detail::Calibration calibration_;
  double near_links_ = 0, shift_ = 0;
};

}  // namespace stack
