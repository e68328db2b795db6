#include "merge_rows.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "pair_sort.hpp"

namespace kith {
namespace {

constexpr std::uint64_t no_edge = UINT64_MAX;

// Many files list a symmetric matrix in order, and so need no sort: each row below the diagonal then repeats the next
// edge of its lower node. `turned` is for a matrix that is listed column by column.
std::optional<Pairs> upper_triangle(std::span<const Pair> rows, bool turned) {
  const auto oriented = [turned](Pair row) { return turned ? Pair{row.target, row.source} : row; };
  if (rows.empty() || oriented(rows.back()).source > rows.size()) return {};
  if (std::ranges::adjacent_find(rows, std::not_fn(std::less<>()), oriented) != rows.end()) return {};
  Pairs edges(rows.size() / 2 + 2);
  Buffer<std::size_t> next_of(oriented(rows.back()).source + std::size_t{1}, 0);
  std::size_t above = 0;
  std::size_t below = 0;
  const auto later = [&](std::size_t row) { return &next_of[ordered(rows[std::min(row, rows.size() - 1)]).source]; };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    __builtin_prefetch(later(row + 32));
    __builtin_prefetch(&edges[*later(row + 16)]);
    const auto [x, y] = oriented(rows[row]);
    if (x > y) {
      if (next_of[y] >= above || edges[next_of[y]++] != Pair{y, x}) return {};
      ++below;
    } else if (x < y) {
      if (2 * above >= rows.size()) return {};
      if (above == 0 || edges[above - 1].source != x) next_of[x] = above;
      edges[above++] = {x, y};
    }
  }
  edges.resize(above);
  return above == below ? std::optional(std::move(edges)) : std::nullopt;
}

// Leaves each edge once, in order. `counts`, if given, gets how many rows each had, unless they are
// a symmetric matrix.
Dropped simplify(Pairs& pairs, Buffer<double>* counts, const Resources& resources) {
  for (const bool turned : {false, true}) {
    std::optional<Pairs> edges = upper_triangle(pairs, turned);
    if (!edges) continue;
    pairs.swap(*edges);
    return {.loops = edges->size() - 2 * pairs.size(), .repeats = pairs.size(), .reversed = pairs.size()};
  }
  std::size_t kept = 0;
  bool ascending = true;
  Pair previous{0, 0};
  Node highest = 0;
  for (const Pair listed : pairs) {
    const Pair pair{std::min(listed.source, listed.target), std::max(listed.source, listed.target)};
    if (pair.source == pair.target) continue;
    ascending &= std::exchange(previous, pair) < pair;
    highest = std::max(highest, pair.target);
    pairs[kept++] = {pair.source, 2 * pair.target + (listed.source > listed.target ? 1 : 0)};
  }
  Dropped dropped{.loops = pairs.size() - kept};
  pairs.resize(kept);
  if (!ascending) sort_flagged_pairs(pairs, highest + 1, resources);
  std::size_t edges = 0;
  for (std::size_t row = 0, first = 0; row < kept; first = row) {
    const Pair flagged = pairs[row];
    Node differing = 0;
    while (++row < kept && pairs[row].source == flagged.source && (pairs[row].target ^ flagged.target) < 2)
      differing |= pairs[row].target ^ flagged.target;
    dropped.reversed += differing;
    if (counts != nullptr) counts->push_back(static_cast<double>(row - first));
    pairs[edges++] = {flagged.source, flagged.target / 2};
  }
  pairs.resize(edges);
  dropped.repeats = kept - edges;
  return dropped;
}

Buffer<std::uint64_t> edges_of_rows(const Pairs& edges, const Pairs& rows, const Resources& resources) {
  Buffer<std::size_t> starts(edges.empty() ? 0 : edges.back().source + 2, 0);
  for (const Pair edge : edges) ++starts[edge.source + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<std::uint64_t> places(rows.size());
  parallel_pieces(resources, rows.size(), 65'536, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    for (std::uint64_t row = begin; row < end; ++row) {
      if (const Pair later = rows[std::min(row + 12, end - 1)]; later.source != later.target)
        __builtin_prefetch(edges.data() + starts[ordered(later).source]);
      const Pair edge = ordered(rows[row]);
      places[row] = edge.source == edge.target ? no_edge
                                               : std::lower_bound(edges.data() + starts[edge.source],
                                                                  edges.data() + starts[edge.source + 1], edge) -
                                                     edges.data();
    }
  });
  return places;
}

// Each edge has a row in each direction. If those two agree, the reversed ones are taken for no rows.
bool drop_mirror_image(const PairList& rows, std::size_t edges, Buffer<std::uint64_t>& places) {
  Buffer<std::uint64_t> first_row(edges, no_edge);
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (places[row] == no_edge) continue;
    const std::uint64_t other = std::exchange(first_row[places[row]], row);
    for (const Buffer<double>* column : {&rows.weights, &rows.times}) {
      if (other != no_edge && !column->empty() && (*column)[other] != (*column)[row]) return false;
    }
  }
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (rows.pairs[row].source > rows.pairs[row].target) places[row] = no_edge;
  }
  return true;
}

void merge_columns(const PairList& rows, std::span<const std::uint64_t> places, bool has_repeats, PairList& edges) {
  const std::size_t count = edges.pairs.size();
  const auto weight_of = [&](std::size_t row) { return rows.weights.empty() ? 1 : rows.weights[row]; };
  const auto for_rows = [&](const auto& visit) {
    for (std::size_t row = 0; row < places.size(); ++row) {
      if (places[row] != no_edge) visit(row, places[row]);
    }
  };
  if (has_repeats || !rows.weights.empty()) {
    edges.weights.assign(count, 0);
    for_rows([&](std::size_t row, std::size_t edge) { edges.weights[edge] += weight_of(row); });
    if (!std::ranges::all_of(edges.weights, [](double sum) { return std::isfinite(sum); }))
      throw invalid(
          "the weights of one edge add up to more than a number can hold; rescale them, or give `weight` none");
  }
  if (rows.times.empty()) return;
  edges.times.assign(count, HUGE_VAL);
  for_rows(
      [&](std::size_t row, std::size_t edge) { edges.times[edge] = std::min(edges.times[edge], rows.times[row]); });
  if (!has_repeats) return;

  // starts[edge + 1] is the edge's cursor, and ends up at the end of its rows.
  EdgeHistory history{Buffer<std::uint64_t>(count + 2, 0), {}};
  for_rows([&](std::size_t /*row*/, std::size_t edge) { ++history.starts[edge + 2]; });
  std::partial_sum(history.starts.begin(), history.starts.end(), history.starts.begin());
  history.rows.resize(history.starts.back());
  edges.last_times = edges.times;
  for_rows([&](std::size_t row, std::size_t edge) {
    history.rows[history.starts[edge + 1]++] = {rows.times[row], weight_of(row)};
    edges.last_times[edge] = std::max(edges.last_times[edge], rows.times[row]);
  });
  edges.origins.resize(count);
  std::iota(edges.origins.begin(), edges.origins.end(), 0);
  edges.history = std::make_shared<const EdgeHistory>(std::move(history));
}

}  // namespace

PairList merge_rows(PairList rows, Repeats repeats, Dropped& dropped, const Resources& resources) {
  const bool has_columns = !rows.weights.empty() || !rows.times.empty();
  PairList edges;
  edges.pairs = has_columns ? Pairs(rows.pairs) : std::move(rows.pairs);
  dropped = simplify(edges.pairs, !has_columns && repeats == Repeats::counted ? &edges.weights : nullptr, resources);
  const bool is_both_ways = dropped.reversed == edges.pairs.size() && dropped.repeats == dropped.reversed;
  if (!has_columns) {
    if (dropped.repeats == 0 || is_both_ways) edges.weights = {};
    return edges;
  }
  Buffer<std::uint64_t> places = edges_of_rows(edges.pairs, rows.pairs, resources);
  const bool is_symmetric = is_both_ways && drop_mirror_image(rows, edges.pairs.size(), places);
  merge_columns(rows, places, dropped.repeats > 0 && !is_symmetric, edges);
  return edges;
}

}  // namespace kith
