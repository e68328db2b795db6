#include "regression.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace stack {
namespace {

using Numbers = std::vector<double>;

constexpr double ridge = 30;

// Near sign(x)·log2(1 + |x|), in operations that vectorise: a float's exponent, and a parabola in its mantissa.
float signed_log(float x) {
  const std::int32_t bits = std::bit_cast<std::int32_t>(1 + std::abs(x)) - std::bit_cast<std::int32_t>(1.0F);
  const float mantissa = static_cast<float>(bits & 0x7FFFFF) * 0x1p-23F;
  return std::copysign(static_cast<float>(bits) * 0x1p-23F + 0.3466F * mantissa * (1 - mantissa), x);
}

Regression::Scale scale_for(const Examples& examples, std::size_t feature) {
  std::vector<float> values;
  for (const Table& table : examples.tables) {
    values.insert(values.end(), table.column(feature), table.column(feature) + table.rows());
  }
  std::vector<float> sizes;
  for (const float value : values) {
    if (value != 0) sizes.push_back(std::abs(value));
  }
  if (sizes.empty()) return {.inverse_deviation = 0};
  const auto median = sizes.begin() + std::ssize(sizes) / 2;
  std::nth_element(sizes.begin(), median, sizes.end());
  const float gain = 4 / std::max(*median, 1e-20F);  // the logarithm sets in somewhat below the median
  double sum = 0;
  double squares = 0;
  for (const float value : values) {
    const double logged = signed_log(gain * value);
    sum += logged;
    squares += logged * logged;
  }
  const double mean = sum / static_cast<double>(values.size());
  const double variance = squares / static_cast<double>(values.size()) - mean * mean;
  return {gain, static_cast<float>(mean), variance < 1e-8 ? 0 : static_cast<float>(1 / std::sqrt(variance))};
}

// Solves matrix·x = right by Cholesky's method. Only the lower triangle is read.
Numbers solve(Numbers matrix, Numbers right) {
  const std::size_t size = right.size();
  for (std::size_t i = 0; i < size; ++i) {
    double* const row = &matrix[i * size];
    for (std::size_t j = 0; j <= i; ++j) {
      const double rest = row[j] - std::inner_product(row, row + j, &matrix[j * size], 0.0);
      row[j] = j < i ? rest / matrix[j * size + j] : std::sqrt(rest);
    }
    right[i] = (right[i] - std::inner_product(row, row + i, right.begin(), 0.0)) / row[i];
  }
  for (std::size_t i = size; i-- > 0;) {
    right[i] /= matrix[i * size + i];
    for (std::size_t j = 0; j < i; ++j) right[j] -= matrix[i * size + j] * right[i];
  }
  return right;
}

// The penalised loss at some weights, and its derivatives.
struct Expansion {
  double loss = 0;
  Numbers gradient, hessian;
};

Expansion expand(const Examples& examples, const kith::Buffer<float>& scaled, const Numbers& weights) {
  const std::size_t size = weights.size();
  Expansion at{0, Numbers(size), Numbers(size * size)};
  Numbers row(size, 1);
  for (std::size_t example = 0; example < examples.labels.size(); ++example) {
    std::copy_n(&scaled[example * (size - 1)], size - 1, row.begin());
    const double margin = std::inner_product(row.begin(), row.end(), weights.begin(), examples.log_odds);
    const double chance = 1 / (1 + std::exp(-margin));
    const double label = examples.labels[example];
    at.loss += std::max(margin, 0.0) + std::log1p(std::exp(-std::abs(margin))) - label * margin;
    for (std::size_t i = 0; i < size; ++i) at.gradient[i] += (chance - label) * row[i];
    for (std::size_t i = 0; i < size; ++i) {
      const double factor = chance * (1 - chance) * row[i];
      double* const sums = &at.hessian[i * size];
      for (std::size_t j = 0; j <= i; ++j) sums[j] += factor * row[j];
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    at.loss += ridge / 2 * weights[i] * weights[i];
    at.gradient[i] += ridge * weights[i];
    at.hessian[i * size + i] += ridge;
  }
  return at;
}

// Newton's method, which halves a step that overshoots.
Numbers fit_weights(kith::Host host, const Examples& examples, const kith::Buffer<float>& scaled) {
  Numbers best(examples.names().size() + 1, 0);
  Numbers step = best;
  double least_loss = INFINITY;
  for (int round = 0; round < 20; ++round) {
    host.stop_if_cancelled();
    Numbers tried(best.size());
    std::transform(best.begin(), best.end(), step.begin(), tried.begin(), std::minus());
    Expansion at;
    kith::with_vectors(host.vector_bits(), [&](auto /*width*/) { at = expand(examples, scaled, tried); });
    if (at.loss > least_loss) {
      for (double& part : step) part /= 2;
      continue;
    }
    best = tried;
    least_loss = at.loss;
    step = solve(at.hessian, at.gradient);
    if (std::inner_product(step.begin(), step.end(), at.gradient.begin(), 0.0) < 1e-3 * at.loss) break;
  }
  return best;
}

}  // namespace

float Regression::Scale::operator()(float value) const {
  constexpr float furthest = 6;  // or one wild feature would decide a score
  const float scaled = (signed_log(gain * value) - mean) * inverse_deviation;
  return std::copysign(std::abs(scaled) < furthest ? scaled : furthest, scaled);
}

Regression::Regression(kith::Host host, const Examples& examples) {
  const std::size_t features = examples.names().size();
  for (std::size_t feature = 0; feature < features; ++feature) scales_.push_back(scale_for(examples, feature));
  kith::Buffer<float> scaled = examples.by_rows();
  for (std::size_t start = 0; start < scaled.size(); start += features) {
    for (std::size_t feature = 0; feature < features; ++feature) {
      scaled[start + feature] = scales_[feature](scaled[start + feature]);
    }
  }
  weights_ = fit_weights(host, examples, scaled);
}

kith::Buffer<float> Regression::predict(const Table& table, kith::Simd simd) const {
  kith::Buffer<float> sums(table.rows(), static_cast<float>(weights_.back()));
  kith::with_vectors(simd, [&](auto /*width*/) {
    for (std::size_t feature = 0; feature < scales_.size(); ++feature) {
      const Scale scale = scales_[feature];
      const auto weight = static_cast<float>(weights_[feature]);
      const float* const values = table.column(feature);
      for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += weight * scale(values[row]);
    }
  });
  return sums;
}

}  // namespace stack
