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

struct StepRanges {
  Range computed;
  Range side;  // outside it, no walk can be after this step, and the values are still the zeros of two steps before
  Range kept;  // of the totals
};

// Sixteen walks at once, one in each vector lane: node x has values[x·16 + lane]. Crossing an edge is then a couple of
// vector additions for all of them.
template <class Value>
class LaneSteps {
 public:
  // Steps come from the neighbours in `graph`. They are weighed by `of_edges`, or else by `through`, unless null.
  LaneSteps(Graph graph, const Value* through, const Value* of_edges = nullptr)
      : graph_(graph), through_(through), of_edges_(of_edges) {}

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

  // One step further, after which the additions are made to the totals.
  void step(StepRanges ranges, std::span<const Schedule::Addition> additions, std::span<Buffer<double>> totals,
            Simd simd) {
    constexpr Node piece = 64;  // whose values are still in the nearest cache when they are added
    with_vectors(simd, [&]<class Width>(Width) {
      for (Node first = ranges.computed.begin; first < ranges.computed.end; first += piece) {
        const Range part{first, std::min(first + piece, ranges.computed.end)};
        const Range reached = part.within(ranges.side);
        if (of_edges_ == nullptr) {
          through_ == nullptr ? pull<Width, Weigh::nothing>(reached) : pull<Width, Weigh::nodes>(reached);
        } else if constexpr (std::is_floating_point_v<Value>) {
          pull<Width, Weigh::edges>(reached);
        }
        for (const Schedule::Addition addition : additions)
          add(addition, part.within(ranges.kept), next_.data(), totals[addition.layer].data());
      }
    });
    values_.swap(next_);
  }

 private:
  enum class Weigh { nothing, nodes, edges };

  static void add(Schedule::Addition addition, Range range, const Value* __restrict values, double* __restrict total) {
    for (std::size_t i = range.begin * lanes; i < range.end * lanes; ++i)
      total[i] = addition.fresh ? values[i] : total[i] + addition.coefficient * values[i];
  }

  template <class Width, Weigh By>
  void pull(Range range) {
    using Vector = typename VectorWidth<Width::bits, Value>::Vector;
    constexpr std::size_t parts = lanes * sizeof(Value) / sizeof(Vector);
    const Graph graph = graph_;
    const Value* const through = through_;
    const auto* const values = reinterpret_cast<const Vector*>(values_.data());
    auto* const next = reinterpret_cast<Vector*>(next_.data());
    for (Node y = range.begin; y < range.end; ++y) {
      const std::span<const Node> around = graph.neighbours(y);
      const Value* const of_edges = By == Weigh::edges ? of_edges_ + graph.offset(y) : nullptr;
      const auto gather = [&](Vector* sum, std::size_t edge) {
        const std::size_t z = around[edge];
#pragma GCC unroll 8
        for (std::size_t part = 0; part < parts; ++part) {
          if constexpr (By == Weigh::nothing) {
            sum[part] += values[z * parts + part];
          } else {
            sum[part] += (By == Weigh::edges ? of_edges[edge] : through[z]) * values[z * parts + part];
          }
        }
      };
      // Two sums hide the latency of adding. std::array would drop the vector attributes.
      Vector even[parts] = {};  // NOLINT(modernize-avoid-c-arrays)
      Vector odd[parts] = {};   // NOLINT(modernize-avoid-c-arrays)
      std::size_t i = 0;
      for (; i + 3 < around.size(); i += 4) {
        gather(even, i);
        gather(odd, i + 1);
        gather(even, i + 2);
        gather(odd, i + 3);
      }
      for (; i < around.size(); ++i) gather(even, i);
#pragma GCC unroll 8
      for (std::size_t part = 0; part < parts; ++part) next[y * parts + part] = even[part] + odd[part];
    }
  }

  Graph graph_;
  const Value *through_, *of_edges_;
  Buffer<Value> values_, next_;
};

}  // namespace kith::walk
