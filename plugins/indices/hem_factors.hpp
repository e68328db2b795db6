// The three factors of HEM, each of which is an index too.
#pragma once

#include <kith/plugin.hpp>

#include <algorithm>

inline constexpr const char* hem_paper = "Ke and Pu 2023, Entropy 25(10):1416, doi 10.3390/e25101416";

inline constexpr kith::Parameter smoothing_parameter =
    kith::real("smoothing", 1, "1 gives the HEM paper's results, and 0 its printed equations").at_least(0);
inline constexpr kith::Parameter walk_length_parameter =
    kith::integer("k", 2, "walks of k and k + 1 steps count").between(2, 1000);

inline double reg(double kx, double ky, double smoothing) { return kith::ratio(1, std::sqrt(kx * ky + smoothing)); }

inline double dfpa(double kx, double ky, double smoothing) {
  return kith::ratio(std::max(kx, ky) + smoothing, std::min(kx, ky) + smoothing);
}
