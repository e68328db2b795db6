#include "model.hpp"

#include <cmath>
#include <numeric>

#include "features.hpp"

namespace stack {

Model::Model(kith::Host host, const Examples& examples, unsigned trees, unsigned depth)
    : simd_(host.vector_bits()),
      offset_(examples.log_odds + std::log(examples.edges_per_fold)),
      names_(examples.names()) {
  host.parallel_for(2, [&](std::uint64_t task, unsigned /*thread*/) {
    if (task == 0) {
      trees_ = boost(host, examples, trees, depth);
    } else {
      regression_ = Regression(host, examples);
    }
  });
  const double total = std::accumulate(trees_.gains.begin(), trees_.gains.end(), 0.0);
  for (std::size_t feature = 0; feature < names_.size(); ++feature) {
    shares_.push_back({names_[feature].c_str(), total == 0 ? 0 : trees_.gains[feature] / total});
  }
  std::ranges::stable_sort(shares_, std::greater(), &kith_diagnostic::value);
}

void Model::score(const Table& table, double* scores) const {
  const kith::Buffer<float> boosted = trees_.forest.predict(table, simd_);
  const kith::Buffer<float> linear = regression_.predict(table, simd_);
  const float* const log_draw_rate = table.column(nearness);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    scores[row] = offset_ + (double{boosted[row]} + linear[row]) / 2 + log_draw_rate[row];
  }
}

}  // namespace stack
