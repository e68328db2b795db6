#include <kith/report/significance.hpp>
#include <kith/results/results.hpp>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/quadrature/trapezoidal.hpp>
#include <boost/math/tools/roots.hpp>

#include <algorithm>
#include <numeric>

namespace kith::significance {
namespace {

namespace math = boost::math;

// Long doubles would cost ten times as much, for digits that no p-value needs.
using Doubles = math::policies::policy<math::policies::promote_double<false>>;

double sign_test(double wins, double losses) {
  if (wins + losses == 0) return 1;
  return std::min(1.0, 2 * cdf(math::binomial_distribution<double, Doubles>(wins + losses), std::min(wins, losses)));
}

// The chance that `count` standard normal values all lie within `range` of each other.
double range_cdf(double range, double count) {
  const math::normal_distribution<double, Doubles> normal;
  const auto lowest_at = [&](double z) {
    return count * pdf(normal, z) * std::pow(cdf(normal, z + range) - cdf(normal, z), count - 1);
  };
  return math::quadrature::trapezoidal(lowest_at, -9.0, 9.0, 1e-9);
}

std::vector<std::size_t> ascending_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return values[place]; });
  return order;
}

}  // namespace

PairedTest corrected_t_test(std::span<const double> differences, double test_to_training) {
  const Summary summary = summarise(differences);
  if (summary.count < 2 || !(test_to_training >= 0))
    throw invalid("a paired test needs two or more differences, and a ratio of test to training that is 0 or more");
  const auto count = static_cast<double>(summary.count);
  // Differences such as 0.3 − 0.2 and 0.2 − 0.1 are equal but for rounding.
  if (summary.sd <= 1e-12 * std::abs(summary.mean))
    return {summary.mean, unset, unset, unset, sign_test(summary.mean == 0 ? 0 : count, 0)};
  const math::students_t_distribution<double, Doubles> student(count - 1);
  const double error = summary.sd * std::sqrt(1 / count + test_to_training);
  const double margin = error * quantile(student, 0.975);
  const double t = summary.mean / error;
  return {summary.mean, summary.mean - margin, summary.mean + margin, t, 2 * cdf(student, -std::abs(t))};
}

std::vector<double> holm(std::span<const double> p_values, std::size_t family) {
  std::vector<double> adjusted(p_values.size());
  std::size_t left = std::max(family, p_values.size());
  double highest = 0;
  for (const std::size_t place : ascending_order(p_values)) {
    highest = std::max(highest, static_cast<double>(left--) * p_values[place]);
    adjusted[place] = std::min(highest, 1.0);
  }
  return adjusted;
}

std::vector<double> ranks_of(std::span<const double> values) {
  const std::vector<std::size_t> order = ascending_order(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    const double rank = static_cast<double>(order.size()) - static_cast<double>(first + end - 1) / 2;
    for (std::size_t place = first; place < end; ++place) ranks[order[place]] = rank;
  }
  return ranks;
}

FriedmanTest friedman_test(std::span<const std::vector<double>> values) {
  const std::size_t methods = values.empty() ? 0 : values[0].size();
  if (methods < 2 || std::ranges::any_of(values, [&](const auto& row) { return row.size() != methods; }))
    throw invalid("Friedman's test needs a value for each of two or more methods on every network");
  const auto networks = static_cast<double>(values.size());
  const double middle = static_cast<double>(methods + 1) / 2;
  FriedmanTest test{std::vector<double>(methods), 0, 1};
  double within = 0;
  double first_wins = 0;
  double first_losses = 0;
  for (const std::vector<double>& row : values) {
    const std::vector<double> ranks = ranks_of(row);
    for (std::size_t method = 0; method < methods; ++method) {
      test.mean_ranks[method] += ranks[method];
      within += (ranks[method] - middle) * (ranks[method] - middle);
    }
    first_wins += static_cast<double>(row[0] > row[1]);
    first_losses += static_cast<double>(row[0] < row[1]);
  }
  double between = 0;
  for (double& rank : test.mean_ranks) {
    between += (rank - networks * middle) * (rank - networks * middle);
    rank /= networks;
  }
  if (within == 0) return test;
  const auto freedom = static_cast<double>(methods - 1);
  test.chi_squared = freedom * between / within;
  test.p = methods == 2 ? sign_test(first_wins, first_losses)
                        : cdf(complement(math::chi_squared_distribution<double, Doubles>(freedom), test.chi_squared));
  return test;
}

double critical_difference(std::size_t methods, std::size_t networks, double level) {
  if (methods < 2 || networks == 0 || !(level >= 1e-6 && level < 1))
    throw invalid("a critical difference needs two or more methods, a network, and a level from 1e-6 to below 1");
  const auto count = static_cast<double>(methods);
  const auto excess = [&](double range) { return range_cdf(range, count) - (1 - level); };
  const double range = math::tools::bisect(excess, 0.0, 16.0, math::tools::eps_tolerance<double>(30)).first;
  return range * std::sqrt(count * (count + 1) / (12 * static_cast<double>(networks)));
}

}  // namespace kith::significance
