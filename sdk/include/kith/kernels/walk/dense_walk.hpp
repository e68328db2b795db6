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
  void adopt(const SparseWalk& walk, Range reach, Range kept, unsigned layers) {
    totals_.resize(layers);
    clear(values_, reach);
    clear(next_, reach);
    for (Buffer<double>& total : totals_) clear(total, kept);
    for (std::size_t lane = 0; lane < walk.frontier().size(); ++lane) scatter(walk.frontier()[lane], &values_[lane]);
    for (unsigned layer = 0; layer < layers; ++layer) {
      for (std::size_t lane = 0; lane < walk.total(layer).size(); ++lane)
        scatter(walk.total(layer).terms(lane), &totals_[layer][lane]);
    }
  }

  const double* values() const { return values_.data(); }
  const double* total(unsigned layer) const { return totals_[layer].data(); }

  // One step further, for the nodes in `range`. The additions are made for those below `kept`.
  void step(Range range, std::span<const Schedule::Addition> additions, Node kept) {
    constexpr Node piece = 64;  // whose values are still in the nearest cache when they are added
    with_vectors(vector_bits_, [&]<class Width>(Width) {
      for (Node first = range.begin; first < range.end; first += piece) {
        const Range part{first, std::min(first + piece, range.end)};
        walked_.through() == nullptr ? pull<Width, false>(part) : pull<Width, true>(part);
        for (const Schedule::Addition addition : additions) add<Width>(addition, {first, std::min(part.end, kept)});
      }
    });
    values_.swap(next_);
  }

 private:
  template <class Width>
  void add(Schedule::Addition addition, Range range) {
    using Vector = typename Width::Vector;
    const auto* const values = reinterpret_cast<const Vector*>(next_.data());
    auto* const total = reinterpret_cast<Vector*>(totals_[addition.layer].data());
    const std::size_t end = range.end * (lanes / Width::doubles);
    for (std::size_t i = range.begin * (lanes / Width::doubles); i < end; ++i)
      total[i] = addition.fresh ? values[i] : total[i] + addition.coefficient * values[i];
  }

  void clear(Buffer<double>& tile, Range range) const {
    tile.resize(walked_.graph().nodes() * lanes);
    std::fill(tile.data() + range.begin * lanes, tile.data() + range.end * lanes, 0);
  }

  static void scatter(Terms row, double* lane) {
    in_batches(
        row.nodes.size(), [row](std::size_t i) { return row.nodes[i]; },
        [=](std::size_t i, Node x) { lane[x * lanes] = row.values == nullptr ? 1 : row.values[i]; });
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
      for (; i + 3 < around.size(); i += 4) {
        gather(even, around[i]);
        gather(odd, around[i + 1]);
        gather(even, around[i + 2]);
        gather(odd, around[i + 3]);
      }
      for (; i < around.size(); ++i) gather(even, around[i]);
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
