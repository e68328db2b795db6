// Lists of (node, value) in two arrays.
#pragma once

#include <kith/detail/batches.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

namespace kith {

struct Entries {
  std::span<const Node> nodes;
  std::span<double> values;

  std::size_t size() const { return nodes.size(); }
};

// An entry passes if its node is below `limit`, and its value is neither 0 nor a finite one below `least`.
struct EntryFilter {
  Node limit = UINT32_MAX;
  double least = -HUGE_VAL;
};

// Whether any of 16 values passes as in EntryFilter, each with its own `least`. Where a filter has only one lane, this
// spares it the stretches in which nothing does.
template <class Width>
KITH_IN_KERNEL bool any_passing(const double* values, const double* least) {
  using Vector = typename Width::Vector;
  decltype(Vector{} < Vector{}) passing{};
#pragma GCC unroll 8
  for (std::size_t part = 0; part < 16 / Width::doubles; ++part) {
    const Vector some = reinterpret_cast<const Vector*>(values)[part];
    passing |= (some != 0) & ~((some < reinterpret_cast<const Vector*>(least)[part]) & (some >= -DBL_MAX));
  }
  std::int64_t any = 0;
  for (std::size_t lane = 0; lane < Width::doubles; ++lane) any |= passing[lane];
  return any != 0;
}

class EntryList {
 public:
  explicit EntryList(Simd simd = {}) : simd_(simd) {}

  std::size_t size() const { return size_; }
  Node* nodes() { return nodes_.data(); }
  double* values() { return values_.data(); }
  std::span<const Node> node_span() const { return {nodes_.data(), size_}; }
  std::span<const double> value_span() const { return {values_.data(), size_}; }
  Entries entries() { return {node_span(), {values_.data(), size_}}; }

  void clear() { size_ = 0; }
  // New entries have no values yet.
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }

  // Those of the given entries that pass. After `clear`, they may be the list's own.
  void append_passing(std::span<const Node> nodes, const double* values, EntryFilter filter) {
    reserve(size_ + nodes.size());
    const bool keeps_few = filter.least > 0 && nodes.size() >= costs::long_row && simd_.bits < 512;
    if (!keeps_few) {
      size_ = with_lanes(simd_, [=, to = end()]<class L>(L) { return filter_into<L>(to, nodes, values, filter); });
      return;
    }
    size_ = with_vectors(simd_, [=, first = end()]<class Width>(Width) {
      std::array<double, 16> least;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      least.fill(filter.least);
      End to = first;
      std::size_t i = 0;
      for (; i + least.size() <= nodes.size(); i += least.size()) {
        if (any_passing<Width>(values + i, least.data()))
          to.size = filter_into<OneLane>(to, nodes.subspan(i, least.size()), values + i, filter);
      }
      return filter_into<OneLane>(to, nodes.subspan(i), values + i, filter);
    });
  }

  void keep_passing(EntryFilter filter) {
    append_passing({nodes_.data(), std::exchange(size_, 0)}, values_.data(), filter);
  }

 private:
  static constexpr std::size_t spare = 16;  // past the end, as whole packs are written

  struct End {
    Node* nodes;
    double* values;
    std::size_t size;
  };
  End end() { return {nodes_.data(), values_.data(), size_}; }

  // Returns the new size.
  template <class L>
  KITH_IN_KERNEL static std::size_t filter_into(End to, std::span<const Node> nodes, const double* values, EntryFilter filter) {
    const auto read = [&](std::size_t i) KITH_IN_KERNEL {
      const auto present = L::present(i, nodes.size());
      return std::pair(L::load(&nodes[i], present), L::load(values + i, present));
    };
    for_packs<L>(nodes.size(), read, [&](std::size_t /*i*/, const auto& entry) KITH_IN_KERNEL {
      const typename L::Mask kept = L::passing(entry.second, filter.least) & (entry.first < filter.limit);
      L::compress(to.nodes + to.size, entry.first, kept);
      L::compress(to.values + to.size, entry.second, kept);
      to.size += L::count_of(kept);
    });
    return to.size;
  }

  void reserve(std::size_t count) {
    if (count + spare > nodes_.size()) [[unlikely]]
      enlarge(count + spare);
  }
  [[gnu::noinline]] void enlarge(std::size_t count) {
    grow(nodes_, count);
    values_.resize(nodes_.size());
  }

  Simd simd_;
  std::size_t size_ = 0;
  Buffer<Node> nodes_;
  Buffer<double> values_;
};

}  // namespace kith
