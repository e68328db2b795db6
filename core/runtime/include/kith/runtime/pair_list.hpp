#pragma once

#include <kith/sdk/owned_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>

namespace kith {

// The rows that made each edge of a list, from which a split by time learns what the edge was at its cut.
struct EdgeHistory {
  struct Row {
    double time, weight;
  };
  Buffer<std::uint64_t> starts;
  Buffer<Row> rows;
};

// What is known about the pairs of a list. Each column is empty, or has a value for each pair.
struct PairColumns {
  Buffer<double> weights = {};
  Buffer<double> times = {};
  Buffer<double> scores = {};
  Buffer<std::uint64_t> lines = {};  // in a file

  // Only for edges that several rows with times have made: the last time of each, and its place in `history`.
  Buffer<double> last_times = {};
  Buffer<std::uint64_t> origins = {};
  std::shared_ptr<const EdgeHistory> history = {};

  // Calls visit(own, theirs) for each column. A column that is named here passes through every selection and split.
  template <class Other, class Visit>
  void for_each_column(Other& other, Visit&& visit) {
    visit(weights, other.weights);
    visit(times, other.times);
    visit(last_times, other.last_times);
    visit(origins, other.origins);
    visit(scores, other.scores);
    visit(lines, other.lines);
  }
};

// Pairs in any order, with loops and repeats, and their columns.
struct PairList : PairColumns {
  Pairs pairs = {};

  // The rows for which keep(row) holds.
  template <class Keep>
  PairList select(const Keep& keep) const {
    std::size_t count = 0;
    for (std::size_t row = 0; row < pairs.size(); ++row) count += keep(row) ? 1 : 0;
    const auto copy = [&](auto& kept, const auto& all) {
      if (all.empty()) return;
      // With room for one more, no branch depends on the row.
      kept.resize(count + 1);
      for (std::size_t row = 0, next = 0; row < all.size(); next += keep(row++) ? 1 : 0) kept[next] = all[row];
      kept.pop_back();
    };
    PairList selected;
    selected.history = history;
    copy(selected.pairs, pairs);
    selected.for_each_column(*this, copy);
    return selected;
  }
  template <class Keep>
  void keep(const Keep& is_kept) {
    *this = select(is_kept);
  }
};

}  // namespace kith
