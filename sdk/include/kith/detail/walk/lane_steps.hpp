#pragma once

#include <kith/detail/walk/sparse_walk.hpp>
#include <kith/sdk/tiles.hpp>

namespace kith::walk {

inline void clear_tile(auto& tile, Node nodes, Range range) {
  tile.resize(nodes * lanes);
  std::fill(tile.data() + range.begin * lanes, tile.data() + range.end * lanes, 0);
}

template <class Value>
void scatter(Terms row, Value* lane) {
  in_batches(
      row.nodes.size(), [row](std::size_t i) { return row.nodes[i]; },
      [=](std::size_t i, Node x) { lane[x * lanes] = static_cast<Value>(row.values == nullptr ? 1 : row.values[i]); });
}

// Sixteen walks at once, one in each vector lane: node x has values[x·16 + lane]. Crossing an edge is then a couple of
// vector additions for all of them.
template <class Value>
class LaneSteps {
 public:
  // `through` is null for all ones.
  LaneSteps(Graph graph, const Value* through) : graph_(graph), through_(through) {}

  // Steps must read nothing outside `reach`.
  void adopt(std::span<const Terms> frontier, Range reach) {
    clear_tile(values_, graph_.nodes(), reach);
    clear_tile(next_, graph_.nodes(), reach);
    for (std::size_t lane = 0; lane < frontier.size(); ++lane) scatter(frontier[lane], &values_[lane]);
  }
  void adopt(const std::int32_t* counts, Range reach) {
    values_.resize(graph_.nodes() * lanes);
    std::copy(counts + reach.begin * lanes, counts + reach.end * lanes, &values_[reach.begin * lanes]);
    clear_tile(next_, graph_.nodes(), reach);
  }

  const Value* values() const { return values_.data(); }

  // One step further, for the nodes in `range`. The additions are made to the totals of those below `kept`.
  void step(Range range, std::span<const Schedule::Addition> additions, std::span<Buffer<double>> totals, Node kept,
            Simd simd) {
    constexpr Node piece = 64;  // whose values are still in the nearest cache when they are added
    with_vectors(simd, [&]<class Width>(Width) {
      for (Node first = range.begin; first < range.end; first += piece) {
        const Range part{first, std::min(first + piece, range.end)};
        through_ == nullptr ? pull<Width, false>(part) : pull<Width, true>(part);
        for (const Schedule::Addition addition : additions)
          add(addition, {first, std::min(part.end, kept)}, next_.data(), totals[addition.layer].data());
      }
    });
    values_.swap(next_);
  }

 private:
  static void add(Schedule::Addition addition, Range range, const Value* __restrict values, double* __restrict total) {
    for (std::size_t i = range.begin * lanes; i < range.end * lanes; ++i)
      total[i] = addition.fresh ? values[i] : total[i] + addition.coefficient * values[i];
  }

  template <class Width, bool Weighted>
  void pull(Range range) {
    using Vector = typename VectorWidth<Width::bits, Value>::Vector;
    constexpr std::size_t parts = lanes * sizeof(Value) / sizeof(Vector);
    const Graph graph = graph_;
    const Value* const through = through_;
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

  Graph graph_;
  const Value* through_;
  Buffer<Value> values_, next_;
};

}  // namespace kith::walk
