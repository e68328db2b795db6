#pragma once

#include <kith/sdk/batches.hpp>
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
    if (sums_.empty()) {
      sums_.assign(nodes_, untouched);
      targets_.resize(nodes_ + 1);
    }
    amount += 0.0;
    double* const sums = sums_.data();
    Node* next = targets_.data() + count_;
    const auto accumulate = [=](Node y) { return is_untouched(std::exchange(sums[y], sums[y] + amount)); };
    const auto list = [&next](Node y, bool fresh) {
      *next = y;
      next += static_cast<int>(fresh);
    };
    const Node* at = targets.data();
    const Node* const end = at + targets.size();
    // Four at a time, for the reason given in sdk/batches.hpp.
    for (; end - at >= 4 && at[3] < limit; at += 4) {
      const std::array<Node, 4> y{at[0], at[1], at[2], at[3]};
      const std::array<bool, 4> fresh{accumulate(y[0]), accumulate(y[1]), accumulate(y[2]), accumulate(y[3])};
      for (std::size_t i = 0; i < 4; ++i) list(y[i], fresh[i]);
    }
    for (; at != end && *at < limit; ++at) list(*at, accumulate(*at));
    count_ = static_cast<std::size_t>(next - targets_.data());
  }

  struct Entries {
    std::span<const Node> targets;
    std::span<double> values;
  };

  // The entries, valid until the next `add`. Leaves the row empty.
  Entries take() {
    const std::size_t count = std::exchange(count_, 0);
    grow(values_, count);
    Node* const targets = targets_.data();
    double* const values = values_.data();
    double* const sums = sums_.data();
    in_batches(
        count, [&](std::size_t i) { return targets[i]; },
        [&](std::size_t i, Node y) { values[i] = std::exchange(sums[y], untouched); });
    return {{targets, count}, {values, count}};
  }

 private:
  // No sum is ever -0: x + (-x) is +0, and adding 0 to an amount turns -0 into +0.
  static constexpr double untouched = -0.0;
  static bool is_untouched(double sum) { return __builtin_bit_cast(std::uint64_t, sum) == std::uint64_t{1} << 63U; }

  Node nodes_;
  std::size_t count_ = 0;
  Buffer<double> sums_;
  Buffer<Node> targets_;
  Buffer<double> values_;
};

}  // namespace kith
