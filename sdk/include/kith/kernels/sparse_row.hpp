#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <span>

namespace kith {

// One row of a sparse product, summed in a dense array that is cleared entry by entry (Gustavson 1978).
class SparseRow {
 public:
  explicit SparseRow(Node nodes) : nodes_(nodes) {}

  // Adds `amount` at each of the ascending `targets` that is below `limit`.
  void add(std::span<const Node> targets, Node limit, double amount) {
    if (sums_.empty()) sums_.assign(nodes_, 0);
    grow(targets_, count_ + targets.size());
    double* const sums = sums_.data();
    Node* next = targets_.data() + count_;
    for (const Node y : targets) {
      if (y >= limit) break;
      const double before = sums[y];
      sums[y] = before + amount;
      *next = y;
      next += static_cast<int>(__builtin_bit_cast(std::uint64_t, before) == 0);
    }
    count_ = static_cast<std::size_t>(next - targets_.data());
  }

  struct Entries {
    std::span<const Node> targets;
    std::span<double> values;
  };

  // The non-zero entries, valid until the next `add`. Leaves the row empty.
  Entries take() {
    grow(values_, count_);
    double* const sums = sums_.data();
    Node* const targets = targets_.data();
    double* const values = values_.data();
    std::size_t kept = 0;
    // A sum that passed through zero listed its target twice, and reads as zero the second time.
    for (std::size_t i = 0, count = count_; i < count; ++i) {
      const Node y = targets[i];
      const double sum = sums[y];
      sums[y] = 0;
      targets[kept] = y;
      values[kept] = sum;
      kept += static_cast<std::size_t>(__builtin_bit_cast(std::uint64_t, sum) != 0);
    }
    count_ = 0;
    return {{targets, kept}, {values, kept}};
  }

 private:
  Node nodes_;
  std::size_t count_ = 0;
  Buffer<double> sums_;
  Buffer<Node> targets_;
  Buffer<double> values_;
};

}  // namespace kith
