// A radix sort. Pairs first go to buckets by the top bits of their sources, and each is finished within the cache.
#include "pair_sort.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace kith {
namespace {

constexpr unsigned digit_bits = 10;

// Sorts `given` into `result` by its targets' low bits, and then its sources'. Both are overwritten.
void sort_bucket(std::span<Pair> given, std::span<Pair> result, unsigned target_bits, unsigned source_bits) {
  // A file that lists a lower triangle row by row has its targets in order already.
  const bool is_half_done = std::ranges::is_sorted(given, {}, [](Pair pair) { return pair.target / 2; });
  std::span<Pair> from = given;
  std::span<Pair> to = result;
  if (given.size() < 512) boost::sort::pdqsort_branchless(given.begin(), given.end());
  for (unsigned shift = is_half_done ? target_bits : 0; given.size() >= 512 && shift < target_bits + source_bits;
       shift += digit_bits) {
    const auto digit = [=](Pair pair) {
      return (std::uint64_t{pair.source} << target_bits | pair.target / 2) >> shift & ((1U << digit_bits) - 1);
    };
    std::array<std::size_t, 1U << digit_bits> starts{};
    for (const Pair pair : from) ++starts[digit(pair)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const Pair pair : from) to[starts[digit(pair)]++] = pair;
    std::swap(from, to);
  }
  if (from.data() != result.data()) std::ranges::copy(from, result.begin());
}

}  // namespace

void sort_flagged_pairs(Pairs& pairs, Node nodes, const Resources& resources) {
  const auto node_bits = static_cast<unsigned>(std::bit_width(nodes));
  const unsigned shift =
      node_bits - std::min({static_cast<unsigned>(std::bit_width(pairs.size() >> 14U)), node_bits, 10U});
  const std::size_t buckets = (std::uint64_t{nodes} >> shift) + 1;
  const std::size_t parts = std::clamp<std::size_t>(pairs.size() >> 16U, 1, resources.threads);
  const auto pairs_of = [&](std::size_t part) {
    return std::span(pairs).first(pairs.size() * (part + 1) / parts).subspan(pairs.size() * part / parts);
  };
  std::vector<std::vector<std::size_t>> cursors(parts);
  parallel_for(resources, parts, [&](std::uint64_t part, unsigned /*worker*/) {
    cursors[part].resize(buckets + 8);  // the rest keeps two threads' counts off one cache line
    for (const Pair pair : pairs_of(part)) ++cursors[part][pair.source >> shift];
  });
  std::vector<std::size_t> starts(buckets + 1);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    std::size_t& next = starts[bucket + 1] = starts[bucket];
    for (std::vector<std::size_t>& own : cursors) next += std::exchange(own[bucket], next);
  }
  Pairs bucketed(pairs.size());
  parallel_for(resources, parts, [&](std::uint64_t part, unsigned /*worker*/) {
    std::size_t* const own = cursors[part].data();
    for (const Pair pair : pairs_of(part)) bucketed[own[pair.source >> shift]++] = pair;
  });
  parallel_for(resources, buckets, [&](std::uint64_t bucket, unsigned /*worker*/) {
    const std::size_t size = starts[bucket + 1] - starts[bucket];
    sort_bucket(std::span(bucketed).subspan(starts[bucket], size), std::span(pairs).subspan(starts[bucket], size),
                node_bits, shift);
  });
}

}  // namespace kith
