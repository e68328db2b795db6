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

  // Those of the given entries for which keep(Lanes, nodes, values) holds, a pack at a time; it must refuse the absent
  // lanes, which are 0. After `clear`, the entries may be the list's own.
  void append_where(std::span<const Node> nodes, const double* values, const auto& keep) {
    reserve(size_ + nodes.size());
    size_ = with_lanes(simd_, [=, to_nodes = nodes_.data(), to_values = values_.data(), size = size_]<class L>(L) {
      std::size_t next = size;
      const auto read = [&](std::size_t i) KITH_IN_KERNEL {
        const auto present = L::present(i, nodes.size());
        return std::pair(L::load(&nodes[i], present), L::load(values + i, present));
      };
      for_packs<L>(nodes.size(), read, [&](std::size_t /*i*/, const auto& entry) KITH_IN_KERNEL {
        const typename L::Mask kept = keep(L{}, entry.first, entry.second);
        L::compress(to_nodes + next, entry.first, kept);
        L::compress(to_values + next, entry.second, kept);
        next += L::count_of(kept);
      });
      return next;
    });
  }
  void append_passing(std::span<const Node> nodes, const double* values, EntryFilter filter) {
    append_where(nodes, values, [filter]<class L>(L, const auto& some, const auto& their_values) KITH_IN_KERNEL {
      return L::passing(their_values, filter.least) & (some < filter.limit);
    });
  }

 private:
  static constexpr std::size_t spare = 16;  // past the end, as whole packs are written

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
