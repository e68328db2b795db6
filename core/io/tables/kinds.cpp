// Between two kinds, equal numbers mean nothing, so loops and reversed pairs occur as often as chance makes them. In
// one kind they are absent, or far more frequent.
#include "kinds.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

// One end of each pair, ascending.
std::vector<Node> ends_of(std::span<const Pair> pairs, Node Pair::* end) {
  std::vector<Node> ends(pairs.size());
  std::ranges::transform(pairs, ends.begin(), end);
  boost::sort::pdqsort(ends.begin(), ends.end());
  return ends;
}

Pairs distinct_pairs(std::span<const Pair> listed) {
  Pairs pairs(listed.begin(), listed.end());
  boost::sort::pdqsort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

struct Overlap {
  std::array<double, 2> distinct{};
  double shared = 0;
  double meetings = 0;  // of a source and a target that are equal, over all combinations of the two

  explicit Overlap(std::span<const Pair> pairs) {
    const std::vector<Node> sources = ends_of(pairs, &Pair::source);
    const std::vector<Node> targets = ends_of(pairs, &Pair::target);
    for (auto x = sources.begin(), y = targets.begin(); x != sources.end() || y != targets.end();) {
      const Node least = std::min(x == sources.end() ? UINT32_MAX : *x, y == targets.end() ? UINT32_MAX : *y);
      std::array<double, 2> counts{};
      for (; x != sources.end() && *x == least; ++x) ++counts[0];
      for (; y != targets.end() && *y == least; ++y) ++counts[1];
      meetings += counts[0] * counts[1];
      shared += std::min({counts[0], counts[1], 1.0});
      for (const int end : {0, 1}) distinct.at(end) += std::min(counts.at(end), 1.0);
    }
  }
};

// Wider than Poisson's spread, since ids are seldom handed out at random.
bool is_as_by_chance(double count, double expected) {
  return std::abs(std::sqrt(count) - std::sqrt(expected)) <= 2 + 0.3 * std::sqrt(expected);
}

}  // namespace

bool are_two_kinds_apart(std::span<const Pair> pairs, int signs) {
  // One kind mostly shows in the first few rows.
  if (signs < 1 || pairs.empty() || Overlap(pairs.first(std::min<std::size_t>(pairs.size(), 2000))).meetings > 0)
    return false;
  const Overlap all(pairs);
  // In one kind, each further mention of a node halves the chance that all are in one column.
  const double repeats = 2 * static_cast<double>(pairs.size()) - all.distinct[0] - all.distinct[1];
  return all.meetings == 0 && (signs == 3 || (repeats >= 10 && std::min(all.distinct[0], all.distinct[1]) > 1));
}

bool are_two_kinds_sharing_numbers(std::span<const Pair> listed, int signs) {
  std::array<Node, 2> highest{};  // in each column
  bool any_loop = false;
  for (const auto [x, y] : listed) {
    highest = {std::max(highest[0], x), std::max(highest[1], y)};
    any_loop |= x == y;
  }
  const auto [lower, higher] = std::minmax({highest[0], highest[1]});
  if (lower >= NameTable::first_text) return false;
  const bool ranges_differ = listed.size() >= 20 && higher > 1.2 * lower + 1;
  if (signs + (any_loop ? 2 : 0) + (ranges_differ ? 2 : 0) < 2) return false;

  Pairs pairs = distinct_pairs(listed);
  std::erase_if(pairs, [](Pair pair) { return ordered(pair).source >= NameTable::first_text; });
  const Overlap overlap(pairs);
  if (overlap.meetings == 0 || signs == 3) return overlap.meetings > 0;
  double loops = 0, reversed = 0;
  std::array<double, 2> ways{};  // up and down, where the ranges allow both
  for (const auto [x, y] : pairs) {
    loops += x == y ? 1 : 0;
    if (x == y || std::max(x, y) > lower) continue;
    ++ways.at(x < y ? 0 : 1);
    reversed += x > y && std::binary_search(pairs.begin(), pairs.end(), Pair{y, x}) ? 1 : 0;
  }
  const double expected_loops = overlap.meetings / static_cast<double>(pairs.size());
  const double expected_reversed = expected_loops * expected_loops / 2;
  const double both_ways = ways[0] + ways[1];
  const bool is_ordered_or_symmetric = both_ways >= 8 && (std::min(ways[0], ways[1]) == 0 || 2 * reversed == both_ways);
  if (is_ordered_or_symmetric || !is_as_by_chance(loops, expected_loops) ||
      !is_as_by_chance(reversed, expected_reversed))
    return false;
  const auto [least_filled, most_filled] =
      std::minmax({overlap.distinct[0] / (highest[0] + 1), overlap.distinct[1] / (highest[1] + 1)});
  // Ids that are scattered over a wide range do not coincide by chance.
  if (overlap.shared > 3 * most_filled * std::min(overlap.distinct[0], overlap.distinct[1]) + 1) return false;
  if (loops > 0) signs += reversed > 0 ? 2 : ranges_differ || expected_reversed < 2 ? 1 : 0;
  signs += (ranges_differ ? 1 : 0) + (ranges_differ && least_filled > 0.7 ? 1 : 0);
  return signs >= 2;
}

bool lists_most_pairs(std::span<const Pair> listed) {
  const Pairs pairs = distinct_pairs(listed);
  const Overlap overlap(pairs);
  // One triangle of a symmetric matrix will do.
  const auto is_reversed = [&](Pair pair) {
    return pair.source != pair.target && std::binary_search(pairs.begin(), pairs.end(), Pair{pair.target, pair.source});
  };
  const double share = overlap.shared > 0 && std::ranges::none_of(pairs, is_reversed) ? 0.5 : 0.9;
  return static_cast<double>(pairs.size()) >= share * overlap.distinct[0] * (overlap.distinct[1] - 1);
}

}  // namespace kith
