#pragma once

#include <kith/kernels/walk/sparse_walk.hpp>
#include <kith/sdk/tiles.hpp>
#include <kith/sdk/vectors.hpp>

namespace kith::walk {

// Sixteen walks at once, one in each vector lane: node x has values[x·16 + lane]. Crossing an edge is then a couple of
// vector additions for all of them.
class DenseWalk {
 public:
  DenseWalk(const WalkGraph& walked, unsigned vector_bits) : walked_(walked), vector_bits_(vector_bits) {}

  // Takes over from sparse walks. Later steps must read nothing outside `reach`, and totals are kept within `kept`.
  void adopt(std::span<const SparseWalk> walks, Range reach, Range kept, unsigned layers) {
    totals_.resize(layers);
    clear(values_, reach);
    clear(next_, reach);
    for (Buffer<double>& total : totals_) clear(total, kept);
    for (std::size_t lane = 0; lane < walks.size(); ++lane) {
      const SparseWalk& walk = walks[lane];
      scatter(walk.frontier(), values_.data() + lane);
      for (unsigned layer = 0; layer < layers; ++layer) {
        scatter(walk.total(layer), totals_[layer].data() + lane);
      }
    }
  }

  const double* values() const { return values_.data(); }
  const double* total(unsigned layer) const { return totals_[layer].data(); }

  // One step further, for the nodes in `range`.
  void step(Range range) {
    with_vectors(vector_bits_, [&]<class Width>(Width) {
      walked_.weighted() ? pull<Width, true>(range) : pull<Width, false>(range);
    });
    values_.swap(next_);
  }

  void add(Schedule::Addition addition, Range range) {
    with_vectors(vector_bits_, [&]<class Width>(Width) {
      using Vector = typename Width::Vector;
      const auto* values = reinterpret_cast<const Vector*>(values_.data());
      auto* total = reinterpret_cast<Vector*>(totals_[addition.layer].data());
      const std::size_t end = range.end * (lanes / Width::doubles);
      for (std::size_t i = range.begin * (lanes / Width::doubles); i < end; ++i) {
        total[i] = addition.fresh ? values[i] : total[i] + addition.coefficient * values[i];
      }
    });
  }

 private:
  void clear(Buffer<double>& tile, Range range) const {
    tile.resize(walked_.graph().nodes() * lanes);
    std::fill(tile.data() + range.begin * lanes, tile.data() + range.end * lanes, 0);
  }

  static void scatter(const EntryList& list, double* lane) {
    const std::span<const Node> nodes = list.node_span();
    const std::span<const double> values = list.value_span();
    in_batches(
        nodes.size(), [&](std::size_t i) { return nodes[i]; },
        [&](std::size_t i, Node x) { lane[x * lanes] = values[i]; });
  }

  template <class Width, bool Weighted>
  void pull(Range range) {
    using Vector = typename Width::Vector;
    constexpr std::size_t parts = lanes / Width::doubles;
    const Graph graph = walked_.graph();
    const double* const through = walked_.through();
    const auto* const values = reinterpret_cast<const Vector*>(values_.data());
    auto* const next = reinterpret_cast<Vector*>(next_.data());
    const auto gather = [&](Vector* sum, Node z) {
#pragma GCC unroll 8
      for (std::size_t part = 0; part < parts; ++part) {
        if constexpr (Weighted) {
          sum[part] += through[z] * values[z * parts + part];
        } else {
          sum[part] += values[z * parts + part];
        }
      }
    };
    for (Node y = range.begin; y < range.end; ++y) {
      const std::span<const Node> around = graph.neighbours(y);
      // Two sums hide the latency of adding. std::array would drop the vector attributes.
      Vector even[parts] = {};  // NOLINT(modernize-avoid-c-arrays)
      Vector odd[parts] = {};   // NOLINT(modernize-avoid-c-arrays)
      std::size_t i = 0;
      for (; i + 1 < around.size(); i += 2) {
        gather(even, around[i]);
        gather(odd, around[i + 1]);
      }
      if (i < around.size()) gather(even, around[i]);
#pragma GCC unroll 8
      for (std::size_t part = 0; part < parts; ++part) next[y * parts + part] = even[part] + odd[part];
    }
  }

  const WalkGraph& walked_;
  unsigned vector_bits_;
  Buffer<double> values_, next_;
  std::vector<Buffer<double>> totals_;
};

}  // namespace kith::walk
