// An entry's key is the high half of its score, and then its target, reversed. One comparison of keys nearly always
// agrees with ranks_before, also among ties.
#include "selection.hpp"

#include <algorithm>
#include <array>

namespace kith {
namespace {

constexpr std::uint64_t high_half = 0xFFFF'FFFF'0000'0000;

// For each of some keys, how many of `all` are greater. Counting has no branch to mispredict.
template <std::size_t Count, class Key>
std::array<std::int64_t, Count> count_greater(std::span<const Key> all, const Key* some) {
  std::array<std::int64_t, Count> greater{};
  for (const Key other : all) {
#pragma GCC unroll 1  // or GCC would unroll this loop, and vectorise the other
    for (std::size_t i = 0; i < Count; ++i) greater[i] += other > some[i] ? 1 : 0;
  }
  return greater;
}

// The greatest key of each of Groups interleaved groups; of those, the one of this rank. As doubles, keys have a
// maximum in one instruction.
template <std::size_t Groups>
Node target_at_rank(std::span<const Node> targets, const double* scores, std::size_t rank) {
  std::array<double, Groups> greatest;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  greatest.fill(-HUGE_VAL);
  const auto raise = [&](std::size_t first, std::size_t count) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < count; ++i) {
      const auto key = std::bit_cast<double>((std::bit_cast<std::uint64_t>(scores[first + i]) & high_half) |
                                             Node{~targets[first + i]});
      greatest[i] = greatest[i] > key ? greatest[i] : key;
    }
  };
  std::size_t first = 0;
  for (; first + Groups <= targets.size(); first += Groups) raise(first, Groups);
  raise(first, (targets.size() - first) / 16 * 16);
  const std::array greater = count_greater<Groups, double>(greatest, greatest.data());
  std::uint64_t found = 0;
  for (std::size_t i = 0; i < Groups; ++i)
    found |= greater[i] + 1 == static_cast<std::int64_t>(rank) ? std::bit_cast<std::uint64_t>(greatest[i]) : 0;
  return ~static_cast<Node>(found);
}

}  // namespace

std::optional<std::size_t> guess_at_rank(std::span<const Node> targets, const double* scores, std::size_t rank,
                                         Simd simd) {
  const Node target = with_vectors(simd, [=](auto /*width*/) {
    return rank <= 20 ? target_at_rank<32>(targets, scores, rank) : target_at_rank<few>(targets, scores, rank);
  });
  return with_lanes(simd, [=]<class L>(L) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < targets.size(); i += L::count) {
      const auto present = L::present(i, targets.size());
      if (const unsigned equal = present & (L::load(&targets[i], present) - target < 1U); equal != 0)
        return i + static_cast<unsigned>(std::countr_zero(equal));
    }
    return std::nullopt;
  });
}

void keep_reaching(std::span<const Node> targets, const double* scores, double least, Prediction bar, EntryList& kept) {
  kept.clear();
  kept.append_where(targets, scores, [=]<class L>(L, const auto& nodes, const auto& values) KITH_IN_KERNEL {
    const typename L::Mask loses_tie = (values == bar.score) & (nodes > bar.pair.target) & ~L::not_finite(values);
    return L::passing(values, least) & ~loses_tie;
  });
}

void sort_few(Node source, std::span<const Node> targets, const double* scores, Simd simd, Prediction* sorted) {
  constexpr std::size_t step = 16;
  std::array<std::int64_t, few> keys, ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  with_vectors(simd, [=, &keys, &ranks](auto /*width*/) {
    const Node* const listed = targets.data();
    for (std::size_t first = 0; first < targets.size(); first += step) {
#pragma GCC unroll 1
      for (std::size_t i = first; i < first + step; ++i) {
        const auto bits = std::bit_cast<std::int64_t>(tie_class(scores[i]));
        const auto ascending = static_cast<std::uint64_t>(bits < 0 ? bits ^ INT64_MAX : bits);
        keys[i] = static_cast<std::int64_t>((ascending & high_half) | Node{~listed[i]});
      }
    }
    for (std::size_t first = 0; first < targets.size(); first += step)
      std::ranges::copy(count_greater<step, std::int64_t>({keys.data(), targets.size()}, &keys[first]), &ranks[first]);
  });
  // A plugin that lists a target twice leaves a rank unused.
  std::array<std::uint8_t, few> order{};
  for (std::size_t i = 0; i < targets.size(); ++i) order[ranks[i]] = static_cast<std::uint8_t>(i);
  double previous = HUGE_VAL;
  bool rises = false;
  for (std::size_t rank = 0; rank < targets.size(); ++rank) {
    sorted[rank] = {{source, targets[order[rank]]}, scores[order[rank]]};
    const double own = tie_class(scores[order[rank]]);
    rises |= own > std::exchange(previous, own);
  }
  if (rises) std::ranges::sort(std::span(sorted, targets.size()), ranks_before);
}

}  // namespace kith
