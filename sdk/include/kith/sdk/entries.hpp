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

[[KITH_TARGET_512]] inline __m512i counting_from(std::size_t first) {
  return _mm512_add_epi32(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                          _mm512_set1_epi32(static_cast<int>(first)));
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
      const unsigned kept =
          _mm512_mask_cmplt_epu32_mask(_mm512_kunpackb(lanes_passing(high, least), lanes_passing(low, least)), some,
                                       _mm512_set1_epi32(static_cast<int>(filter.limit)));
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
