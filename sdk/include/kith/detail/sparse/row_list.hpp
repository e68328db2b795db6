#pragma once

#include <kith/detail/entries.hpp>
#include <kith/sdk/tiles.hpp>

namespace kith {

// One sparse row, as the left side of a product. Only the product's columns below `limit` are wanted.
struct Terms {
  std::span<const Node> nodes;
  const double* values = nullptr;  // null for all ones
  Node limit = UINT32_MAX;
};

// Up to sixteen sparse rows, end to end.
class RowList {
 public:
  explicit RowList(Simd simd) : entries_(simd) {}

  std::size_t size() const { return size_; }
  Entries operator[](std::size_t row) { return {nodes(row), {entries_.values() + starts_[row], nodes(row).size()}}; }
  Terms terms(std::size_t row, Node limit = UINT32_MAX) const {
    return {nodes(row), entries_.value_span().data() + starts_[row], limit};
  }

  void clear() {
    entries_.clear();
    size_ = 0;
  }
  // A new row, of those entries that pass.
  void append(std::span<const Node> listed, const double* values, EntryFilter filter) {
    entries_.append_passing(listed, values, filter);
    starts_[++size_] = entries_.size();
  }

 private:
  std::span<const Node> nodes(std::size_t row) const {
    return entries_.node_span().subspan(starts_[row], starts_[row + 1] - starts_[row]);
  }

  EntryList entries_;
  std::array<std::size_t, lanes + 1> starts_{};
  std::size_t size_ = 0;
};

}  // namespace kith
