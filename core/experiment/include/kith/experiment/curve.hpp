// ROC and precision-recall curves, thinned to fixed recalls so that those of several splits can be averaged.
#pragma once

#include <kith/results/results.hpp>
#include <kith/runtime/ranking.hpp>

namespace kith {

struct CurvePoint {
  float false_positive_rate, precision;
};

// 0.002, 0.005 and 0.01, where precision changes fastest; then every 0.02 up to 1.
double curve_recall(std::size_t place);

// One point for each of the `curve_points` recalls. Within a tie, test edges and non-edges are taken in proportion.
std::vector<CurvePoint> thinned_curve(const ExactRanking& ranking);

}  // namespace kith
