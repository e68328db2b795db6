// Vectors run across the units, and every sum is taken in one order, so each width gives the same bits.
#include "perceptron.hpp"

namespace stack {
namespace {

constexpr std::size_t units = Perceptron::units;
constexpr std::size_t batch = 64, epochs = 12, fewest_steps = 400;
constexpr double first_rate = 0.007;      // it falls to 0
constexpr std::size_t most_together = 8;  // rows of a product, which is padded to a multiple of this

// A matrix whose rows and columns may lie either way.
struct Strided {
  const float* values;
  std::size_t rows, row_stride, columns, column_stride;
};

// product = left · right, where `right` and `product` have a column for each unit.
template <class Width>
KITH_IN_KERNEL inline void multiply(Strided left, const float* right, float* product) {
  using Vector = typename kith::VectorWidth<Width::bits, float>::Vector;
  constexpr std::size_t parts = units / (2 * Width::doubles);
  constexpr std::size_t together =
      Width::bits == 512 ? most_together : most_together / parts;  // what fits in registers
  for (std::size_t first = 0; first < left.rows; first += together) {
    Vector sums[together][parts] = {};  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
    for (std::size_t k = 0; k < left.columns; ++k) {
      const float* const factors = left.values + first * left.row_stride + k * left.column_stride;
#pragma GCC unroll 8
      for (std::size_t row = 0; row < together; ++row) {
#pragma GCC unroll 8
        for (std::size_t part = 0; part < parts; ++part)
          sums[row][part] += factors[row * left.row_stride] * reinterpret_cast<const Vector*>(right + k * units)[part];
      }
    }
#pragma GCC unroll 8
    for (std::size_t row = 0; row < together; ++row) {
#pragma GCC unroll 8
      for (std::size_t part = 0; part < parts; ++part)
        reinterpret_cast<Vector*>(product + (first + row) * units)[part] = sums[row][part];
    }
  }
}

// Below it, a unit's input has no effect.
constexpr std::array<float, units> floors{-HUGE_VALF};

KITH_IN_KERNEL inline float output_of(const float* inputs, const float* weights) {
  std::array<float, units> terms;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t unit = 0; unit < units; ++unit)
    terms[unit] = (inputs[unit] > floors[unit] ? inputs[unit] : 0) * weights[unit];
#pragma GCC unroll 8
  for (std::size_t half = units / 2; half > 0; half /= 2) {
    for (std::size_t unit = 0; unit < half; ++unit) terms[unit] += terms[unit + half];
  }
  return terms[0];
}

// Adam (Kingma and Ba 2015), on the mean loss and a penalty on the squares of the weights.
class Descent {
 public:
  Descent(kith::Buffer<float>& weights, std::size_t inputs, double offset, double independent_examples)
      : weights_(weights),
        inputs_(inputs),
        offset_(static_cast<float>(offset)),
        rows_(batch * inputs + most_together, 0),
        gradient_((inputs + most_together) * units),
        mean_(weights.size(), 0),
        square_(mean_) {
    penalties_.fill(
        static_cast<float>(std::clamp(400 / std::sqrt(independent_examples), 3.0, 10.0) / independent_examples));
    penalties_[0] = static_cast<float>(20 / independent_examples);
  }

  void put(std::size_t row, const float* features, float label) {
    std::copy_n(features, inputs_, &rows_[row * inputs_]);
    labels_.at(row) = label;
  }

  template <class Width>
  KITH_IN_KERNEL void step(float rate) {
    float* const outputs = &weights_[inputs_ * units];
    multiply<Width>({rows_.data(), batch, inputs_, inputs_, 1}, weights_.data(), hidden_.data());
    std::array<float, units> of_outputs{};
    for (std::size_t row = 0; row < batch; ++row) {
      float* const own = &hidden_[row * units];
      const float margin = std::clamp(offset_ + output_of(own, outputs), -20.0F, 20.0F);
      const float error = (1 / (1 + std::exp(-margin)) - labels_[row]) / batch;
      for (std::size_t unit = 0; unit < units; ++unit) {
        const float passed = own[unit] > floors[unit] ? error : 0;
        of_outputs[unit] += passed * own[unit];
        own[unit] = passed * outputs[unit];
      }
    }
    multiply<Width>({rows_.data(), inputs_, 1, batch, inputs_}, hidden_.data(), gradient_.data());
    std::copy(of_outputs.begin(), of_outputs.end(), &gradient_[inputs_ * units]);
    forgotten_ *= 0.99F;
    const float corrected = rate * std::sqrt(1 - forgotten_);
    const std::array<float, units> penalties = penalties_;
    for (std::size_t first = 0; first < weights_.size(); first += units)
      update(&gradient_[first], penalties.data(), corrected, &weights_[first], &mean_[first], &square_[first]);
    outputs[0] = 1;
  }

 private:
  KITH_IN_KERNEL static void update(const float* gradient, const float* penalties, float rate,
                                    float* __restrict weights, float* __restrict mean, float* __restrict square) {
    constexpr float least = 1e-10F;  // keeps the numbers of an unused unit from becoming subnormal, which is slow
    for (std::size_t unit = 0; unit < units; ++unit) {
      const float slope = gradient[unit] + penalties[unit] * weights[unit] + least;
      mean[unit] += 0.1F * (slope - mean[unit]);
      square[unit] += 0.01F * (slope * slope + least * least - square[unit]);
      weights[unit] -= rate * mean[unit] / (std::sqrt(square[unit]) + 1e-6F);
    }
  }

  kith::Buffer<float>& weights_;
  std::size_t inputs_;
  float offset_, forgotten_ = 1;
  kith::Buffer<float> rows_, gradient_, mean_, square_;
  std::array<float, batch> labels_{};
  std::array<float, batch * units> hidden_{};
  std::array<float, units> penalties_{};
};

}  // namespace

Perceptron::Perceptron(kith::Host host, const Examples& examples, const kith::Buffer<float>& scaled,
                       std::vector<std::uint32_t> listed, std::uint64_t seed) {
  const std::size_t inputs = examples.names.size() + 1;
  kith::Random random(seed);
  weights_.resize((inputs + 1) * units);
  for (std::size_t i = 0; i < weights_.size(); ++i)
    weights_[i] = i % units == 0 ? 0 : static_cast<float>(0.3 * (random.uniform() - 0.5));
  weights_[inputs * units] = 1;
  if (listed.empty()) return;
  const double independent =
      static_cast<double>(listed.size() * examples.distinct_edges) / static_cast<double>(examples.edges);
  Descent descent(weights_, inputs, examples.log_odds(), independent);
  const std::size_t steps = std::max(fewest_steps, epochs * listed.size() / batch);
  for (std::size_t step = 0, next = listed.size(); step < steps; ++step) {
    if (step % 256 == 0) host.stop_if_cancelled();
    for (std::size_t row = 0; row < batch; ++row, ++next) {
      if (next == listed.size()) random.shuffle(listed), next = 0;
      const float* const ahead = &scaled[listed[std::min(next + 8, listed.size() - 1)] * inputs];
      for (std::size_t i = 0; i < inputs; i += 16) __builtin_prefetch(ahead + i);
      descent.put(row, &scaled[listed[next] * inputs], examples.labels[listed[next]]);
    }
    const auto rate = static_cast<float>(first_rate * static_cast<double>(steps - step) / static_cast<double>(steps));
    kith::with_vectors(host.vector_bits(), [&]<class Width>(Width) { descent.step<Width>(rate); });
  }
}

void Perceptron::add_to(const Table& scaled, kith::Simd simd, float* sums) const {
  const std::size_t inputs = scaled.columns();
  kith::with_vectors(simd, [&]<class Width>(Width) {
    std::array<float, Table::most_rows * units> hidden;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    multiply<Width>({scaled.column(0), scaled.rows, 1, inputs, Table::stride}, weights_.data(), hidden.data());
    for (std::size_t row = 0; row < scaled.rows; ++row)
      sums[row] += output_of(&hidden[row * units], &weights_[inputs * units]);
  });
}

}  // namespace stack
