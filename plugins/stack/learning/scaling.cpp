#include "scaling.hpp"

#include <bit>

namespace stack {
namespace {

// Near sign(x)·log2(1 + |x|), in operations that vectorise: a float's exponent, and a parabola in its mantissa.
float signed_log(float x) {
  const std::int32_t bits = std::bit_cast<std::int32_t>(1 + std::abs(x)) - std::bit_cast<std::int32_t>(1.0F);
  const float mantissa = static_cast<float>(bits & 0x7FFFFF) * 0x1p-23F;
  return std::copysign(static_cast<float>(bits) * 0x1p-23F + 0.3466F * mantissa * (1 - mantissa), x);
}

float scale(float value, float gain, float mean, float inverse_deviation) {
  constexpr float furthest = 6;  // or one wild feature would decide a score
  const float scaled = (signed_log(gain * value) - mean) * inverse_deviation;
  return std::copysign(std::abs(scaled) < furthest ? scaled : furthest, scaled);
}

}  // namespace

Scaling::Scaling(const Examples& examples) {
  const std::size_t step = examples.size() / 8192 + 1;
  for (std::size_t feature = 0; feature < examples.names.size(); ++feature) {
    std::vector<float> values;
    std::vector<float> sizes;
    for (std::size_t example = 0; example < examples.size(); example += step) {
      if (values.emplace_back(examples.row(example)[feature]) != 0) sizes.push_back(std::abs(values.back()));
    }
    if (sizes.empty()) sizes.push_back(1);
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::nth_element(sizes.begin(), median, sizes.end());
    const float gain = 3 / std::max(*median, 1e-15F);  // the logarithm sets in somewhat below the median
    double sum = 0;
    double squares = 0;
    for (const float value : values) {
      const double logged = signed_log(gain * value);
      sum += logged;
      squares += logged * logged;
    }
    const double mean = sum / static_cast<double>(values.size());
    const double variance = squares / static_cast<double>(values.size()) - mean * mean;
    gains_.push_back(gain);
    means_.push_back(static_cast<float>(mean));
    inverse_deviations_.push_back(variance < 1e-8 ? 0 : static_cast<float>(1 / std::sqrt(variance)));
  }
}

void Scaling::apply(const Table& table, kith::Simd simd, Table& scaled) const {
  scaled.rows = table.rows;
  std::fill_n(scaled.column(gains_.size()), table.rows, 1.0F);
  kith::with_vectors(simd, [&](auto /*width*/) {
    for (std::size_t i = 0; i < gains_.size(); ++i) {
      std::transform(table.column(i), table.column(i) + table.rows, scaled.column(i),
                     [gain = gains_[i], mean = means_[i], inverse = inverse_deviations_[i]](float value) {
                       return scale(value, gain, mean, inverse);
                     });
    }
  });
}

kith::Buffer<float> Scaling::apply(const Examples& examples, kith::Simd simd) const {
  const std::size_t width = gains_.size();
  kith::Buffer<float> scaled(examples.size() * (width + 1), 1);
  kith::with_vectors(simd, [&](auto /*width*/) {
    for (std::size_t example = 0; example < examples.size(); ++example) {
      const float* const values = examples.row(example);
      float* __restrict const row = &scaled[example * (width + 1)];
      for (std::size_t i = 0; i < width; ++i) row[i] = scale(values[i], gains_[i], means_[i], inverse_deviations_[i]);
    }
  });
  return scaled;
}

}  // namespace stack
