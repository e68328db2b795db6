#pragma once

#include <kith/sdk/entries.hpp>

#include <numeric>

namespace kith {

// One row of a sparse product, summed in a dense array that is cleared entry by entry (Gustavson 1978). Each stage is
// a loop of its own, in which no address waits for a sum, so that cache misses overlap. Sums of 0 are left out.
class SparseRow {
 public:
  SparseRow(Node nodes, unsigned vector_bits) : nodes_(nodes), row_(vector_bits) {}

  static double bytes(Node nodes) { return 14.0 * nodes; }

  // Sums the Runs run_at(0 .. count), and keeps those that pass. Valid until the next call.
  template <class RunAt>
  Entries sum(std::size_t count, EntryFilter filter, const RunAt& run_at) {
    add(count, filter.limit, run_at);
    take(row_, filter);
    return row_.entries();
  }

  // The same in two halves. `take` appends the sums to `row`.
  template <class RunAt>
  void add(std::size_t count, Node limit, const RunAt& run_at) {
    limit = std::min(limit, nodes_);
    grow(runs_, count);
    Run* const runs = runs_.data();
    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) total += (runs[i] = run_at(i)).nodes.size();
    swept_ = total > nodes_ / 3 ? limit : 0;
    if (swept_ > 0) return add_in_place({runs, count}, limit);
    row_.assign({runs, count}, total, limit);
    add_own_entries();
  }
  void add(const EntryList& list, Node limit) {
    swept_ = 0;
    row_.clear();
    row_.append_passing(list.node_span(), list.value_span().data(), {.limit = limit});
    add_own_entries();
  }

  void take(EntryList& row, EntryFilter filter = {}) {
    row_.resize(swept_ > 0 ? 0 : row_.size());
    double* const sums = dense();
    const Node* const nodes = row_.nodes();
    double* const values = row_.values();
    // A node's first entry takes its whole sum, and leaves 0 for the others.
    in_batches(
        row_.size(), [=](std::size_t i) { return nodes[i]; },
        [=](std::size_t i, Node y) { values[i] = std::exchange(sums[y], 0); });
    const std::span<const Node> listed = row_.node_span();
    if (&row == &row_) row.clear();
    row.append_passing(listed, values, filter);
    if (swept_ == 0) return;
    for (auto next = static_cast<Node>(all_.size()); next < swept_; ++next) all_.push_back(next);
    row.append_passing({all_.data(), swept_}, sums, filter);
    std::fill_n(sums, swept_, 0);
  }

  // total += coefficient · the sums, which it takes.
  void take_into(EntryList& total, double coefficient) {
    double* const sums = dense();
    const std::size_t before = total.size();
    const Node* const nodes = total.nodes();
    double* values = total.values();
    in_batches(
        before, [=](std::size_t i) { return nodes[i]; },
        [=](std::size_t i, Node y) { values[i] += coefficient * std::exchange(sums[y], 0); });
    take(total);
    if (coefficient == 1) return;
    values = total.values();
    for (std::size_t i = before; i < total.size(); ++i) values[i] *= coefficient;
  }

  // Calls use(value_at), where value_at(node) is the list's value at any node.
  template <class Use>
  void look_up(const EntryList& list, Use&& use) {
    double* const sums = dense();
    const std::span<const Node> nodes = list.node_span();
    const auto node_at = [nodes](std::size_t i) { return nodes[i]; };
    in_batches(nodes.size(), node_at,
               [sums, values = list.value_span()](std::size_t i, Node y) { sums[y] = values[i]; });
    use([sums](Node y) { return sums[y]; });
    in_batches(nodes.size(), node_at, [sums](std::size_t /*i*/, Node y) { sums[y] = 0; });
  }

  // The sum of weight(z) over the common neighbours z, in ascending order.
  template <class Weight>
  double overlap(Graph graph, Node x, Node y, const Weight& weight) {
    if (graph.degree(x) > graph.degree(y)) std::swap(x, y);
    double sum = 0;
    // Each step of a merge waits for the last; marking one list is quicker, while the marks stay in the cache.
    if (graph.degree(x) < 12 || graph.degree(y) > 16 * graph.degree(x) || nodes_ > 500'000) {
      graph.common_neighbours(x, y, [&](Node z) { sum += weight(z); });
      return sum;
    }
    marks_.resize(nodes_, 0);
    std::uint8_t* const marks = marks_.data();
    const auto mark = [marks, around = graph.neighbours(x)](std::uint8_t with) {
      in_batches(
          around.size(), [=](std::size_t i) { return around[i]; }, [=](std::size_t /*i*/, Node z) { marks[z] = with; });
    };
    mark(1);
    for (const Node z : graph.neighbours(y)) {
      if (marks[z] != 0) sum += weight(z);
    }
    mark(0);
    return sum;
  }

 private:
  double* dense() {
    if (sums_.empty()) [[unlikely]]
      sums_.assign(nodes_, 0);
    return sums_.data();
  }

  void add_own_entries() {
    double* const sums = dense();
    const Node* const nodes = row_.nodes();
    const double* const values = row_.values();
    in_batches(
        row_.size(), [=](std::size_t i) { return nodes[i]; }, [=](std::size_t i, Node y) { sums[y] += values[i]; });
  }

  // For a row that fills much of the array, which is then swept and needs no list.
  void add_in_place(std::span<const Run> runs, Node limit) {
    double* const sums = dense();
    constexpr std::size_t some = 64;
    for (; !runs.empty(); runs = runs.subspan(std::min(some, runs.size()))) {
      const std::span<const Run> part = runs.first(std::min(some, runs.size()));
      std::size_t total = 0;
      for (const Run& run : part) total += run.nodes.size();
      if (total < 32 * part.size()) {
        row_.assign(part, total, limit);
        add_own_entries();
        continue;
      }
      for (const auto [nodes, value] : part) {
        const std::size_t count = limit == nodes_ ? nodes.size() : Graph::count_below(nodes, limit);
        in_batches(
            count, [list = nodes.data()](std::size_t i) { return list[i]; },
            [sums, amount = value](std::size_t /*i*/, Node y) { sums[y] += amount; });
      }
    }
  }

  Node nodes_;
  Node swept_ = 0;  // if not 0, the sums lie anywhere below it
  Buffer<double> sums_;
  Buffer<std::uint8_t> marks_;
  Buffer<Node> all_;
  Buffer<Run> runs_;
  EntryList row_;
};

}  // namespace kith
