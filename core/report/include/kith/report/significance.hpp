// Is a difference between methods real? All p-values are two-sided.
#pragma once

#include <span>
#include <vector>

namespace kith::significance {

struct PairedTest {
  double difference;  // the mean
  double low, high;   // its 95% confidence interval
  double t, p;
};

// The corrected resampled t-test (Nadeau and Bengio 2003), on two methods' differences over two or more shared splits.
// Splits overlap, so the variance of the mean is s²·(1/n + test_to_training) and not s²/n. If all the differences are
// equal there is no variance to go by: p is then the sign test's, and t and the interval are NaN.
PairedTest corrected_t_test(std::span<const double> differences, double test_to_training);

// Holm's step-down adjustment. If these are only some of a `family` of tests, the rest count as not significant.
std::vector<double> holm(std::span<const double> p_values, std::size_t family = 0);

// 1 for the highest; equal values share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);

struct FriedmanTest {
  std::vector<double> mean_ranks;
  double chi_squared, p;
};

// values[network][method], for two or more methods. The statistic is corrected for ties. For two methods the test is
// the sign test, and p is exact.
FriedmanTest friedman_test(std::span<const std::vector<double>> values);

// Nemenyi's: mean ranks that are this far apart differ at `level` (Demšar 2006).
double critical_difference(std::size_t methods, std::size_t networks, double level);

}  // namespace kith::significance
