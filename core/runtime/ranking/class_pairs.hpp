#pragma once

#include <kith/runtime/prepared_index.hpp>

namespace kith {

// How many pairs of nodes there are for each pair of an index's classes. Counts wrap, so they can be taken away.
class ClassPairs {
 public:
  explicit ClassPairs(unsigned classes) : classes_(classes), counts_(classes_ * classes_, 0) {}

  // Every pair that may link and is neither an edge of the index's graph nor in `excluded`.
  static ClassPairs candidates(const PreparedIndex& index, std::span<const Pair> excluded, const Resources& resources);

  // A pair is counted at (a, b) or at (b, a), whichever is handier.
  std::uint64_t* row(unsigned a) { return &counts_[a * classes_]; }
  std::uint64_t between(unsigned a, unsigned b) const {
    return counts_[a * classes_ + b] + (a == b ? 0 : counts_[b * classes_ + a]);
  }

  std::span<std::uint64_t> counts() { return counts_; }

  void add(const ClassPairs& other) {
    for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
  }

 private:
  std::size_t classes_;
  Buffer<std::uint64_t> counts_;
};

}  // namespace kith
