#include <kith/detail/costs.hpp>
#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <limits>

#include "merge_rows.hpp"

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

EdgeList::EdgeList(PairList rows, const Resources& resources, Dropped* dropped, Repeats repeats) {
  Dropped lost;
  rows.scores = {};
  rows.lines = {};
  rows_ = is_simple(rows.pairs, resources) ? std::move(rows) : merge_rows(std::move(rows), repeats, lost, resources);
  if (dropped != nullptr) *dropped = lost;
}

void EdgeList::forget_rows_from(const std::function<double(Pair)>& cut) {
  if (!rows_.history) return;
  const EdgeHistory& history = *rows_.history;
  for (std::size_t edge = 0; edge < size(); ++edge) {
    const double end = cut(rows_.pairs[edge]);
    // An earlier call may have taken out rows that this cut would keep.
    const double last = std::exchange(rows_.last_times[edge], rows_.times[edge]);
    rows_.weights[edge] = 0;
    for (std::uint64_t i = history.starts[rows_.origins[edge]]; i < history.starts[rows_.origins[edge] + 1]; ++i) {
      const auto [time, weight] = history.rows[i];
      if (time > last || (time >= end && time > rows_.times[edge])) continue;
      rows_.weights[edge] += weight;
      rows_.last_times[edge] = std::max(rows_.last_times[edge], time);
    }
  }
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
  OwnedGraph graph(nodes, edges, threads, [&](std::size_t tasks, const auto& work) {
    parallel_for(resources, tasks, [&](std::uint64_t task, unsigned /*worker*/) { work(task); });
  });
  graph.set_edge_data(edges.weights(), edges.last_times());
  return graph;
}

}  // namespace kith
