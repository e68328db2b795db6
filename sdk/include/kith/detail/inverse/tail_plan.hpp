// How large a factor will be, and which of its columns are better held as one dense matrix. Places are in postorder.
#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace kith::inverse {

// The entries below the diagonal in each column, found without listing them (Gilbert, Ng and Peyton 1994). A row's
// entries form a subtree, which adds 1 at each of its leaves and takes 1 away where two of those meet.
template <class ForNeighbours>
Buffer<Node> column_counts(std::span<const Node> parent, const ForNeighbours& for_neighbours) {
  constexpr Node none = UINT32_MAX;
  const auto size = static_cast<Node>(parent.size());
  Buffer<Node> first_below(size);
  std::iota(first_below.begin(), first_below.end(), 0);
  Buffer<Node> leader = first_below;
  Buffer<Node> last_leaf(size, none);
  Buffer<Node> last_entry(size, none);
  Buffer<Node> counts(size, 0);  // they wrap until they are summed
  const auto meeting_place = [&](Node place) {
    while (leader[place] != place) place = leader[place] = leader[leader[place]];
    return place;
  };
  for (Node column = 0; column < size; ++column) {
    for_neighbours(column, [&](Node row) {
      if (row < column) return;
      const Node before = std::exchange(last_entry[row], column);
      if (before != none && before >= first_below[column]) return;
      ++counts[column];
      const Node leaf = std::exchange(last_leaf[row], column);
      --counts[leaf == none ? row : meeting_place(leaf)];
    });
    if (parent[column] == none) continue;
    leader[column] = parent[column];
    first_below[parent[column]] = std::min(first_below[parent[column]], first_below[column]);
  }
  for (Node column = 0; column < size; ++column) {
    if (parent[column] != none) counts[parent[column]] += counts[column];
  }
  return counts;
}

struct TailPlan {
  std::vector<Node> places;  // ascending; with each place, its ancestors
  double entries = 0;        // of the other columns
  double factor_seconds = 0, row_seconds = 0;
};

// The tail is the fullest columns of the fullest component: as many as make all rows cheapest.
inline TailPlan plan_tail(std::span<const Node> parent, std::span<const Node> root, std::span<const Node> counts) {
  constexpr std::size_t least_tail = 64;
  TailPlan plan;
  if (counts.empty()) return plan;
  Buffer<Node> fullest_below(counts.begin(), counts.end());
  for (Node place = 0; place < counts.size(); ++place) {
    if (place != root[place])
      fullest_below[parent[place]] = std::max(fullest_below[parent[place]], fullest_below[place]);
  }
  const Node top = root[static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin())];
  double nodes = 0;
  double entries = 0;
  for (Node place = 0; place <= top; ++place) {
    if (root[place] != top) continue;
    ++nodes;
    entries += counts[place];
    if (fullest_below[place] >= least_tail / 4) plan.places.push_back(place);
  }
  std::sort(plan.places.begin(), plan.places.end(),
            [&](Node a, Node b) { return Pair{fullest_below[b], b} < Pair{fullest_below[a], a}; });

  std::size_t best = 0;
  double least = plan.row_seconds = costs::sparse_entry * nodes * entries;
  double replaced = 0;
  for (std::size_t count = 1; count <= plan.places.size(); ++count) {
    const auto size = static_cast<double>(count);
    replaced += counts[plan.places[count - 1]];
    const double fullest_left = count < plan.places.size() ? fullest_below[plan.places[count]] : 1;
    const double rows = costs::sparse_entry * nodes * (entries - replaced) +
                        costs::dense_row_entry * (nodes - size) * size * fullest_left;
    const double inverse = costs::dense_cube * size * size * size;
    // A tail that is mostly zeros would cost memory.
    if (count < least_tail || size * size > 8 * replaced || rows + inverse >= least) continue;
    best = count;
    least = rows + inverse;
    plan.factor_seconds = inverse;
    plan.row_seconds = rows;
  }
  plan.places.resize(best);
  std::sort(plan.places.begin(), plan.places.end());
  plan.row_seconds += costs::solved_pair * nodes * nodes;
  for (Node place = 0; place < counts.size(); ++place) {
    if (std::binary_search(plan.places.begin(), plan.places.end(), place)) continue;
    plan.entries += counts[place];
    plan.factor_seconds += 2 * costs::sparse_entry * counts[place] * counts[place];
  }
  return plan;
}

}  // namespace kith::inverse
