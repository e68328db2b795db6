// Up to sixteen sparse rows, times a graph's adjacency matrix. A row of the product sums the neighbours of the row's
// own nodes, so it costs only the edges that leave those. Short rows are worked on together, in stages that are each
// one long loop, so that cache misses overlap: list every edge crossed (crossing.hpp), link each entry to the last one
// with its node, and add along those links. A row that fills much of its width is summed in a dense array (Gustavson
// 1978). Either way a node's terms are added in their order, so both give the same bits. Sums of 0 are left out.
#pragma once

#include <kith/detail/sparse/crossing.hpp>

#include <numeric>

namespace kith {

class SparseProduct {
 public:
  // The result is coefficient · (rows · diag(through) · A) + plus.
  struct Formula {
    const double* through = nullptr;  // null for all ones
    bool crosses_edges = true;        // if not, A and `through` are left out
    double coefficient = 1;
    const RowList* plus = nullptr;  // within the rows' limits
    double least = -HUGE_VAL;       // lower results are left out too
  };

  SparseProduct(Graph graph, Simd simd) : graph_(graph), simd_(simd), list_(simd) {}

  static double bytes(Node nodes) { return 16.0 * nodes; }

  // Returns the edges that the rows would cross, were there no limits. What the arguments point to must stay.
  std::uint64_t start(std::span<const Terms> rows, const Formula& formula) {
    formula_ = formula;
    count_ = rows.size();
    next_ = 0;
    std::uint64_t all = 0;
    for (std::size_t row = 0; row < count_; ++row) {
      rows_[row] = rows[row];
      all += sizes_[row] = formula.crosses_edges ? fetch_lists(rows[row].nodes) : rows[row].nodes.size();
    }
    return all;
  }

  // Appends the next few rows to `result`. False if none was left.
  bool next(RowList& result) {
    if (next_ == count_) return false;
    is_wide(next_) ? sum_wide_row(result) : sum_short_rows(result);
    return true;
  }
  // All that are left.
  void finish(RowList& result) {
    result.clear();
    while (next(result)) {
    }
  }

  // Calls use(value_at), where value_at(node) is the row's value at any node.
  template <class Use>
  void look_up(Terms row, Use&& use) {
    double* const sums = dense();
    const auto node_at = [row](std::size_t i) { return row.nodes[i]; };
    in_batches(row.nodes.size(), node_at, [sums, row](std::size_t i, Node y) { sums[y] = row.values[i]; });
    use([sums](Node y) { return sums[y]; });
    in_batches(row.nodes.size(), node_at, [sums](std::size_t /*i*/, Node y) { sums[y] = 0; });
  }

 private:
  static constexpr std::size_t batch = 768;  // entries that are worked on at a time, so that they stay in the cache

  // A row's entries in the list: its own from `begin`, and those of `plus` from `middle`.
  struct Extent {
    std::uint32_t begin, middle, end;
  };

  std::uint64_t fetch_lists(std::span<const Node> nodes) const {
    std::uint64_t edges = 0;
    if (graph_.edges() < costs::cached_edges) {
      for (const Node z : nodes) edges += graph_.degree(z);
      return edges;
    }
    for (const Node z : nodes) {
      const std::span<const Node> around = graph_.neighbours(z);
      __builtin_prefetch(around.data());
      __builtin_prefetch(around.data() + std::min<std::size_t>(around.size(), 15));
      if (graph_.weighted()) __builtin_prefetch(graph_.weights(z).data());
      if (formula_.through != nullptr) __builtin_prefetch(formula_.through + z);
      edges += around.size();
    }
    return edges;
  }

  bool is_wide(std::size_t row) const { return formula_.crosses_edges && sizes_[row] > graph_.nodes() / 4; }

  sparse::Crossing crossing_of(std::size_t row) const {
    return {graph_, formula_.through, rows_[row], sizes_[row] > costs::long_list * rows_[row].nodes.size()};
  }

  void append_crossed(sparse::Crossing& crossing, std::size_t enough, std::size_t most) {
    const std::size_t before = list_.size();
    list_.resize(before + most);
    list_.resize(before + crossing.write(list_.nodes() + before, list_.values() + before, enough, simd_));
  }

  Extent list_row(std::size_t row) {
    const auto size = [this] { return static_cast<std::uint32_t>(list_.size()); };
    Extent extent{size(), 0, 0};
    if (formula_.crosses_edges) {
      sparse::Crossing crossing = crossing_of(row);
      append_crossed(crossing, SIZE_MAX, sizes_[row]);
    } else {
      list_.append_passing(rows_[row].nodes, rows_[row].values, {.limit = rows_[row].limit});
    }
    extent.middle = size();
    if (formula_.plus != nullptr)
      list_.append_passing(formula_.plus->terms(row).nodes, formula_.plus->terms(row).values, {});
    extent.end = size();
    return extent;
  }

  void sum_short_rows(RowList& result) {
    std::array<Extent, lanes> all;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t count = 0;
    list_.clear();
    while (next_ < count_ && list_.size() < batch && !is_wide(next_)) all[count++] = list_row(next_++);
    const std::span<const Extent> extents(all.data(), count);
    link_entries();
    double* const values = list_.values();
    if (formula_.coefficient == 1) {
      add_along_links(extents, &Extent::begin, &Extent::end);
    } else {
      add_along_links(extents, &Extent::begin, &Extent::middle);
      for (const Extent extent : extents) scale(values + extent.begin, values + extent.middle);
      add_along_links(extents, &Extent::middle, &Extent::end);
    }
    for (const auto [begin, middle, end] : extents)
      result.append({list_.nodes() + begin, end - begin}, values + begin, {.least = formula_.least});
  }

  // Entries are numbered on from batch to batch, so that `last_` needs no clearing.
  void link_entries() {
    first_number_ = next_number_;
    if (last_.empty() || first_number_ > 1U << 31U) {
      last_.assign(graph_.nodes(), 0);
      first_number_ = 1;
    }
    next_number_ = first_number_ + static_cast<std::uint32_t>(list_.size());
    grow(links_, list_.size() + lanes);
    grow(repeats_, list_.size() + lanes);
    in_batches(
        list_.size(), [nodes = list_.nodes()](std::size_t i) { return nodes[i]; },
        [last = last_.data(), links = links_.data(), first = first_number_](std::size_t i, Node y) {
          links[i] = std::exchange(last[y], first + static_cast<std::uint32_t>(i));
        });
  }

  // A node's last entry in a row takes its whole sum, and leaves 0 for the others.
  void add_along_links(std::span<const Extent> extents, std::uint32_t Extent::* from, std::uint32_t Extent::* to) {
    const std::uint32_t* const links = links_.data();
    const std::uint32_t first = first_number_;
    std::uint32_t* const repeats = repeats_.data();
    const std::size_t count = with_lanes(simd_, [=]<class L>(L) {
      std::size_t next = 0;
      for (const Extent& extent : extents) {
        const std::uint32_t least = first + extent.begin;
        for (std::size_t i = extent.*from, end = extent.*to; i < end; i += L::count) {
          const typename L::Mask is_repeat = L::present(i, end) & (L::load(links + i) >= least);
          L::compress(repeats + next, L::counting_from(i), is_repeat);
          next += L::count_of(is_repeat);
        }
      }
      return next;
    });
    in_batches(
        count, [=](std::size_t k) { return std::pair(repeats[k], links[repeats[k]] - first); },
        [values = list_.values()](std::size_t /*k*/, std::pair<std::uint32_t, std::uint32_t> linked) {
          values[linked.first] += std::exchange(values[linked.second], 0);
        });
  }

  void sum_wide_row(RowList& result) {
    const std::size_t row = next_++;
    const Node width = std::min(rows_[row].limit, graph_.nodes());
    double* const sums = dense();
    const auto add = [sums](std::span<const Node> nodes, const double* values) {
      in_batches(
          nodes.size(), [nodes](std::size_t i) { return nodes[i]; },
          [=](std::size_t i, Node y) { sums[y] += values[i]; });
    };
    for (sparse::Crossing crossing = crossing_of(row); !crossing.done();) {
      list_.clear();
      append_crossed(crossing, batch, batch + width);
      add(list_.node_span(), list_.values());
    }
    if (formula_.coefficient != 1) scale(sums, sums + width);
    if (formula_.plus != nullptr) add(formula_.plus->terms(row).nodes, formula_.plus->terms(row).values);
    for (auto y = static_cast<Node>(all_.size()); y < width; ++y) all_.push_back(y);
    result.append({all_.data(), width}, sums, {.least = formula_.least});
    std::fill_n(sums, width, 0);
  }

  void scale(double* begin, const double* end) const {
    with_vectors(simd_, [begin, end, coefficient = formula_.coefficient](auto /*width*/) {
      for (double* value = begin; value != end; ++value) *value *= coefficient;
    });
  }

  double* dense() {
    if (sums_.empty()) [[unlikely]]
      sums_.assign(graph_.nodes(), 0);
    return sums_.data();
  }

  Graph graph_;
  Simd simd_;
  Formula formula_;
  std::array<Terms, lanes> rows_;
  std::array<std::uint64_t, lanes> sizes_{};
  std::size_t count_ = 0, next_ = 0;

  EntryList list_;
  Buffer<std::uint32_t> last_;   // for each node, the number of its last entry
  Buffer<std::uint32_t> links_;  // for each entry, the number of the one before it with its node
  Buffer<std::uint32_t> repeats_;
  std::uint32_t first_number_ = 0, next_number_ = 0;

  Buffer<double> sums_;  // all 0 between calls
  Buffer<Node> all_;
};

}  // namespace kith
