#include <kith/detail/costs.hpp>
#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include "pair_sort.hpp"

namespace kith {
namespace {

// Large files are mostly in order already.
bool is_simple(std::span<const Pair> pairs, const Resources& resources) {
  std::atomic<bool> simple = true;
  parallel_pieces(resources, pairs.size(), 1U << 17U, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    Pair previous = begin == 0 ? Pair{0, 0} : pairs[begin - 1];
    for (const Pair pair : pairs.subspan(begin, simple ? end - begin : 0)) {
      if (pair.source < pair.target && std::exchange(previous, pair) < pair) continue;
      simple = false;
      return;
    }
  });
  return simple;
}

Dropped simplify(Pairs& pairs, const Resources& resources) {
  std::size_t kept = 0;
  bool ascending = true;
  Pair previous{0, 0};
  Node highest = 0;
  for (const Pair listed : pairs) {
    const Pair pair{std::min(listed.source, listed.target), std::max(listed.source, listed.target)};
    if (pair.source == pair.target) continue;
    ascending &= previous < pair;
    highest = std::max(highest, pair.target);
    pairs[kept++] = previous = pair;
  }
  Dropped dropped{.loops = pairs.size() - kept};
  pairs.resize(kept);
  if (ascending) return dropped;
  sort_pairs(pairs, highest + 1, resources);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  dropped.repeats = kept - pairs.size();
  return dropped;
}

Buffer<double> first_times(const Pairs& edges, const PairList& rows) {
  Buffer<std::size_t> starts(edges.empty() ? 0 : edges.back().source + 2, 0);
  for (const Pair edge : edges) ++starts[edge.source + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<double> first(edges.size(), std::numeric_limits<double>::infinity());
  for (std::size_t row = 0; row < rows.pairs.size(); ++row) {
    const Pair edge = ordered(rows.pairs[row]);
    if (edge.source == edge.target) continue;
    const Pair* const found =
        std::lower_bound(edges.data() + starts[edge.source], edges.data() + starts[edge.source + 1], edge);
    double& time = first[static_cast<std::size_t>(found - edges.data())];
    time = std::min(time, rows.times[row]);
  }
  return first;
}

}  // namespace

std::string describe(Dropped dropped) {
  std::vector<std::string> lost;
  if (dropped.loops > 0) lost.push_back(counted(dropped.loops, "loop"));
  if (dropped.repeats > 0) lost.push_back(counted(dropped.repeats, "repeated or reversed edge"));
  return lost.empty() ? "" : "; dropped " + joined(lost, " and ");
}

EdgeList::EdgeList(PairList rows, const Resources& resources, Dropped* dropped) {
  const bool merges = !is_simple(rows.pairs, resources);
  const bool merges_times = merges && !rows.times.empty();
  rows_.pairs = merges_times ? Pairs(rows.pairs) : std::move(rows.pairs);
  const Dropped lost = merges ? simplify(rows_.pairs, resources) : Dropped();
  if (dropped != nullptr) *dropped = lost;
  rows_.times = merges_times ? first_times(rows_.pairs, rows) : std::move(rows.times);
}

EdgeList EdgeList::among(std::span<const Node> kept, Node nodes) const {
  constexpr Node gone = std::numeric_limits<Node>::max();
  Buffer<Node> renumbered(nodes, gone);
  for (Node x = 0; x < kept.size(); ++x) renumbered[kept[x]] = x;
  std::vector<bool> stays(size());
  for (std::size_t i = 0; i < size(); ++i)
    stays[i] = renumbered[rows_.pairs[i].source] != gone && renumbered[rows_.pairs[i].target] != gone;
  EdgeList part = select([&](std::size_t edge) { return stays[edge]; });
  for (Pair& edge : part.rows_.pairs) edge = {renumbered[edge.source], renumbered[edge.target]};
  return part;
}

Pairs concatenated(std::span<const Pair> front, std::span<const Pair> back) {
  Pairs all(front.size() + back.size());
  std::ranges::copy(back, std::ranges::copy(front, all.begin()).out);
  return all;
}

OwnedGraph graph_of(Node nodes, const EdgeList& edges, const Resources& resources) {
  const std::size_t threads =
      std::clamp<std::size_t>((edges.size() + nodes) / costs::graph_thread_edges, 1, resources.threads);
  return {nodes, edges, threads, [&](std::size_t tasks, const auto& work) {
            parallel_for(resources, tasks, [&](std::uint64_t task, unsigned /*worker*/) { work(task); });
          }};
}

}  // namespace kith
