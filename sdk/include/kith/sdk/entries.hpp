// Lists of (node, value) in two arrays, and the loops over them that a compiler cannot vectorise by itself.
#pragma once

#include <kith/sdk/batches.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>
#include <kith/sdk/vectors.hpp>

#include <algorithm>
#include <limits>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace kith {

struct Entries {
  std::span<const Node> nodes;
  std::span<double> values;

  std::size_t size() const { return nodes.size(); }
};

// Ascending nodes that all have one value.
struct Run {
  std::span<const Node> nodes;
  double value = 0;
};

// An entry passes if its node is below `limit`, and its value is neither 0 nor a finite one below `least`.
struct EntryFilter {
  Node limit = UINT32_MAX;
  double least = -std::numeric_limits<double>::infinity();

  bool passes(Node node, double value) const {
    const bool low = static_cast<bool>(static_cast<int>(value < least) &
                                       static_cast<int>(value >= std::numeric_limits<double>::lowest()));
    return static_cast<bool>(static_cast<int>(node < limit) & static_cast<int>(value != 0) & static_cast<int>(!low));
  }
};

#if defined(__x86_64__)
inline __mmask16 first_lanes(std::size_t count) {
  return static_cast<__mmask16>((1U << std::min<std::size_t>(count, 16)) - 1);
}

// EntryFilter's test of the values.
[[KITH_TARGET_512]] inline __mmask8 lanes_passing(__m512d values, __m512d least) {
  constexpr int zeros = 0x06;
  constexpr int minus_infinity = 0x10;
  const __mmask8 high = _mm512_cmp_pd_mask(values, least, _CMP_NLT_UQ);
  return _kandn_mask8(_mm512_fpclass_pd_mask(values, zeros),
                      _kor_mask8(high, _mm512_fpclass_pd_mask(values, minus_infinity)));
}
#endif

class EntryList {
 public:
  explicit EntryList(unsigned vector_bits = 128) : wide_(vector_bits >= 512) {}

  std::size_t size() const { return size_; }
  Node* nodes() { return nodes_.data(); }
  double* values() { return values_.data(); }
  std::span<const Node> node_span() const { return {nodes_.data(), size_}; }
  std::span<const double> value_span() const { return {values_.data(), size_}; }
  Entries entries() { return {node_span(), {values_.data(), size_}}; }

  void clear() { size_ = 0; }
  // New entries have no values yet.
  void resize(std::size_t count) {
    make_room(count);
    size_ = count;
  }

  // Replaces the entries with the runs' nodes that are below `limit`. Together the runs have `total` nodes.
  void assign(std::span<const Run> runs, std::size_t total, Node limit) {
    make_room(total);
#if defined(__x86_64__)
    if (wide_) return assign_wide(runs, limit);
#endif
    std::size_t next = 0;
    for (const Run& run : runs) {
      for (const Node node : run.nodes) {
        if (node >= limit) break;
        nodes_[next] = node;
        values_[next++] = run.value;
      }
    }
    size_ = next;
  }

  // Those of the given entries that pass. After `clear`, they may be the list's own.
  void append_passing(std::span<const Node> nodes, const double* values, EntryFilter filter) {
    make_room(size_ + nodes.size());
#if defined(__x86_64__)
    if (wide_) return append_passing_wide(nodes, values, filter);
#endif
    Node* const to_nodes = nodes_.data();
    double* const to_values = values_.data();
    std::size_t next = size_;
    in_batches(
        nodes.size(), [&](std::size_t i) { return std::pair(nodes[i], values[i]); },
        [&](std::size_t /*i*/, std::pair<Node, double> entry) {
          to_nodes[next] = entry.first;
          to_values[next] = entry.second;
          next += static_cast<std::size_t>(filter.passes(entry.first, entry.second));
        });
    size_ = next;
  }

  void keep_passing(EntryFilter filter) {
    append_passing({nodes_.data(), std::exchange(size_, 0)}, values_.data(), filter);
  }

 private:
  static constexpr std::size_t step = 16;  // whole vectors are written, so this much lies spare past the end

  void make_room(std::size_t count) {
    if (count + step > nodes_.size()) [[unlikely]]
      enlarge(count + step);
  }
  [[gnu::noinline]] void enlarge(std::size_t count) {
    grow(nodes_, count);
    values_.resize(nodes_.size());
  }

#if defined(__x86_64__)
  [[KITH_TARGET_512]] void assign_wide(std::span<const Run> runs, Node limit) {
    Node* to_nodes = nodes_.data();
    double* to_values = values_.data();
    const __m512i limits = _mm512_set1_epi32(static_cast<int>(limit));
    for (const auto [nodes, value] : runs) {
      const __m512d values = _mm512_set1_pd(value);
      for (std::size_t i = 0;; i += step, to_nodes += step, to_values += step) {
        const __mmask16 present = first_lanes(nodes.size() - i);
        const __m512i some = _mm512_maskz_loadu_epi32(present, nodes.data() + i);
        _mm512_storeu_si512(to_nodes, some);
        _mm512_storeu_pd(to_values, values);
        _mm512_storeu_pd(to_values + 8, values);
        const unsigned below = _mm512_mask_cmplt_epu32_mask(present, some, limits);
        if (below == 0xFFFFU) continue;
        to_nodes += __builtin_popcount(below);
        to_values += __builtin_popcount(below);
        break;
      }
    }
    size_ = static_cast<std::size_t>(to_nodes - nodes_.data());
  }

  [[KITH_TARGET_512]] void append_passing_wide(std::span<const Node> nodes, const double* values, EntryFilter filter) {
    Node* const to_nodes = nodes_.data();
    double* const to_values = values_.data();
    const __m512d least = _mm512_set1_pd(filter.least);
    std::size_t next = size_;
    for (std::size_t i = 0; i < nodes.size(); i += step) {
      const __mmask16 present = first_lanes(nodes.size() - i);
      const __m512i some = _mm512_maskz_loadu_epi32(present, &nodes[i]);
      const __m512d low = _mm512_maskz_loadu_pd(static_cast<__mmask8>(present), values + i);
      const __m512d high = _mm512_maskz_loadu_pd(static_cast<__mmask8>(present >> 8U), values + i + 8);
      const unsigned kept = _mm512_cmplt_epu32_mask(some, _mm512_set1_epi32(static_cast<int>(filter.limit))) &
                            (lanes_passing(low, least) | static_cast<unsigned>(lanes_passing(high, least)) << 8U);
      _mm512_storeu_si512(to_nodes + next, _mm512_maskz_compress_epi32(static_cast<__mmask16>(kept), some));
      _mm512_storeu_pd(to_values + next, _mm512_maskz_compress_pd(static_cast<__mmask8>(kept), low));
      _mm512_storeu_pd(to_values + next + __builtin_popcount(kept & 255U),
                       _mm512_maskz_compress_pd(static_cast<__mmask8>(kept >> 8U), high));
      next += static_cast<std::size_t>(__builtin_popcount(kept));
    }
    size_ = next;
  }
#endif

  bool wide_;
  std::size_t size_ = 0;
  Buffer<Node> nodes_;
  Buffer<double> values_;
};

}  // namespace kith
