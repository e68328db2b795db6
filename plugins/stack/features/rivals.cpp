#include "rivals.hpp"

#include <kith/sdk/buffer.hpp>

#include <algorithm>
#include <utility>

namespace stack {
namespace {

using kith::Node;

// One node's row of cn and of ra together.
struct TwoSteps {
  struct Sums {
    float common, ra;
  };
  kith::Buffer<Sums> sums;
  kith::Buffer<Node> targets;

  // The caller sets their sums back to 0.
  std::span<const Node> reach(kith::Graph graph, Node x, Node hub) {
    sums.resize(graph.nodes(), {0, 0});
    targets.resize(graph.nodes() + 1);
    std::size_t count = 0;
    for (const Node z : graph.neighbours(x)) {
      if (graph.degree(z) > hub) continue;
      const float share = 1 / static_cast<float>(graph.degree(z));
      for (const Node y : graph.neighbours(z)) {
        const Sums before = sums[y];
        targets[count] = y;
        count += before.common == 0 ? 1 : 0;
        sums[y] = {before.common + 1, before.ra + share};
      }
    }
    sums[x] = {0, 0};
    return {targets.data(), count};
  }
};

}  // namespace

Rivals::Rivals(Threads threads, kith::Graph graph, Node hub)
    : total_ra(graph.nodes()),
      best_ra(total_ra),
      best_jaccard(total_ra),
      ra_of_edges(total_ra),
      bare_edges(total_ra),
      clustering(total_ra),
      likeness(total_ra),
      squares(total_ra),
      fourth_powers(total_ra) {
  constexpr Node piece = 256;
  std::vector<TwoSteps> rows(threads.count());
  std::vector<float> degrees(graph.nodes());
  for (Node x = 0; x < graph.nodes(); ++x) degrees[x] = static_cast<float>(graph.degree(x));
  threads.for_tasks((graph.nodes() + piece - 1) / piece, [&](std::uint64_t task, unsigned thread) {
    TwoSteps& row = rows[thread];
    for (auto x = static_cast<Node>(task * piece); x < std::min<std::uint64_t>(graph.nodes(), (task + 1) * piece);
         ++x) {
      const std::span<const Node> targets = row.reach(graph, x, hub);
      const float degree = degrees[x];
      float first = 0, second = 0, fourth = 0;
      const auto take = [&](Node y) {
        const TwoSteps::Sums sums = std::exchange(row.sums[y], {0, 0});
        const float alike = sums.common / (degree + degrees[y] - sums.common);
        first += alike;
        second += alike * alike;
        fourth += alike * alike * alike * alike;
        return std::pair(sums, alike);
      };
      float closed = 0;
      for (const Node y : graph.neighbours(x)) {
        const TwoSteps::Sums sums = take(y).first;
        ra_of_edges[x] += sums.ra / degree;
        bare_edges[x] += sums.common == 0 ? 1 : 0;
        closed += sums.common;
      }
      clustering[x] = degree < 2 ? -1 : closed / (degree * (degree - 1));
      float total = 0, best = 0, likest = 0;
      for (const Node y : targets) {
        const auto [sums, alike] = take(y);
        total += sums.ra;
        best = std::max(best, sums.ra);
        likest = std::max(likest, alike);
      }
      total_ra[x] = total, best_ra[x] = best, best_jaccard[x] = likest;
      likeness[x] = first, squares[x] = second, fourth_powers[x] = fourth;
    }
  });
}

}  // namespace stack
