#include <kith/runtime/graph.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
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

}  // namespace

std::string describe(Dropped dropped) {
  std::vector<std::string> lost;
  if (dropped.loops > 0) lost.push_back(counted(dropped.loops, "loop"));
  if (dropped.repeats > 0) lost.push_back(counted(dropped.repeats, "repeated or reversed edge"));
  return lost.empty() ? "" : "; dropped " + joined(lost, " and ");
}

Dropped simplify(Pairs& pairs, Node nodes, const Resources& resources) {
  if (is_simple(pairs, resources)) return {};
  std::size_t kept = 0;
  bool ascending = true;
  Pair previous{0, 0};
  for (const Pair listed : pairs) {
    const Pair pair{std::min(listed.source, listed.target), std::max(listed.source, listed.target)};
    if (pair.source == pair.target) continue;
    ascending &= previous < pair;
    pairs[kept++] = previous = pair;
  }
  Dropped dropped{.loops = pairs.size() - kept};
  pairs.resize(kept);
  if (ascending) return dropped;
  sort_pairs(pairs, nodes, resources);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  dropped.repeats = kept - pairs.size();
  return dropped;
}

OwnedGraph graph_of(Node nodes, std::span<const Pair> edges, const Resources& resources) {
  const std::size_t threads = std::clamp<std::size_t>((edges.size() + nodes) / 100'000, 1, resources.threads);
  return {nodes, edges, threads, [&](std::size_t tasks, const auto& work) {
            parallel_for(resources, tasks, [&](std::uint64_t task, unsigned /*worker*/) { work(task); });
          }};
}

Components::Components(Node nodes) : parent_(nodes) { std::iota(parent_.begin(), parent_.end(), 0); }

Components::Components(Node nodes, std::span<const Pair> edges) : Components(nodes) {
  for (const Pair edge : edges) join(edge);
}

bool Components::join(Pair edge) {
  const Pair roots = ordered({root(edge.source), root(edge.target)});
  parent_[roots.target] = roots.source;
  return roots.source != roots.target;
}

Node Components::root(Node x) {
  while (parent_[x] != x) {
    parent_[x] = parent_[parent_[x]];
    x = parent_[x];
  }
  return x;
}

}  // namespace kith
