#pragma once

#include <kith/detail/walk/bounds.hpp>
#include <kith/detail/walk/lane_steps.hpp>

namespace kith::walk {

// Walks that hold a value for every node. While the values are counts that fit in 32 bits, they are kept so, which
// halves what a step reads. Either way they are exact.
class DenseWalk {
 public:
  DenseWalk(const WalkGraph& walked, const SmallCounts& small, Simd simd)
      : nodes_(walked.graph().nodes()),
        simd_(simd),
        counts_(walked.behind(), small.through()),
        weights_(walked.behind(), walked.through(), walked.arrival_weights()) {}

  // Takes over from sparse walks. Later steps must read nothing outside `reach`, and totals are kept within `kept`.
  // `fits` is as for the next step.
  void adopt(const SparseWalk& walk, Range reach, Range kept, unsigned layers, bool fits) {
    reach_ = reach;
    is_small_ = fits;
    is_small_ ? counts_.adopt(walk.frontier(), reach) : weights_.adopt(walk.frontier(), reach);
    totals_.resize(layers);
    for (unsigned layer = 0; layer < layers; ++layer) {
      clear_tile(totals_[layer], nodes_, kept);
      for (std::size_t lane = 0; lane < walk.total(layer).size(); ++lane)
        scatter(walk.total(layer).terms(lane), &totals_[layer][lane]);
    }
  }

  double value(Node x, std::size_t lane) const {
    return is_small_ ? counts_.values()[x * lanes + lane] : weights_.values()[x * lanes + lane];
  }
  const double* total(unsigned layer) const { return totals_[layer].data(); }

  // One step further. `fits` says that its counts fit in 32 bits; once false, it stays so.
  void step(StepRanges ranges, std::span<const Schedule::Addition> additions, bool fits) {
    if (fits) return counts_.step(ranges, additions, totals_, simd_);
    if (std::exchange(is_small_, false))
      with_vectors(simd_, [&](auto /*width*/) { weights_.adopt(counts_.values(), reach_); });
    weights_.step(ranges, additions, totals_, simd_);
  }

 private:
  Node nodes_;
  Simd simd_;
  LaneSteps<std::int32_t> counts_;
  LaneSteps<double> weights_;
  std::vector<Buffer<double>> totals_;
  Range reach_;
  bool is_small_ = false;
};

}  // namespace kith::walk
