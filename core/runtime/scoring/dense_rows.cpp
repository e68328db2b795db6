#include "dense_rows.hpp"

#include <algorithm>

namespace kith {

float* DenseRows::row(unsigned point, unsigned lane) const {
  return scores_ + (point * rows_ + lane) * index().graph().nodes();
}

void DenseRows::write(std::span<const Node> sources, float* scores) {
  rows_ = sources.size();
  scores_ = scores;
  const Node nodes = index().graph().nodes();
  std::fill(scores, row(index().points(), 0), 0.0F);
  far_scores_.resize(reach().class_count());
  for (unsigned point = 0; reach().has_classes() && point < index().points(); ++point) {
    for (unsigned lane = 0; lane < rows_; ++lane) {
      index().score_classes(point, reach().class_of(sources[lane]), far_scores_);
      float* const far = row(point, lane);
      for (Node y = 0; y < nodes; ++y) far[y] = static_cast<float>(far_scores_[reach().class_of(y)]);
    }
  }
  scan(sources, false);
}

void DenseRows::put(const kith_block& block, unsigned point, const double* scores) {
  for (unsigned column = 0; column < block.source_count; ++column) {
    float* const own = row(point, block.first_source + column);
    for (std::size_t t = 0; t < block.target_count; ++t)
      own[block.targets[t]] = static_cast<float>(scores[t * block.source_count + column]);
  }
}

}  // namespace kith
