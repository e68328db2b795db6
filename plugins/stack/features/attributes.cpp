#include "attributes.hpp"

#include <kith/sdk/other_index.hpp>
#include <kith/sdk/tiles.hpp>

#include "../../spectra/balance.hpp"
#include "../../spectra/low_rank.hpp"

namespace stack {

using kith::Node;

Attributes::Attributes(kith::Host host, kith::Graph graph, const Scope& scope) {
  if (!scope.attributes) return;
  balanced = spectra::balanced(kith::attributes_of(graph));
  kith::normalise(balanced);
  balanced_view = balanced.abi();
  if (scope.nearest_by_attributes) find_nearest(host);
  if (!scope.principal_directions) return;
  reduced = spectra::truncated_svd(host, balanced, rank).left;
  reduced_view = reduced.abi();
}

void Attributes::find_nearest(kith::Host host) {
  const Node nodes = balanced.size();
  const kith::OwnedGraph no_edges(nodes, {});
  const kith::OtherIndex cosine(host, no_edges.view().with_attributes(&balanced_view), {"alike scaling=none"});
  best.resize(nodes);
  last_of_rivals.resize(nodes);
  nearest.assign(nodes * joined, {0, 0});
  std::vector<kith::Buffer<float>> rows(host.threads());
  host.parallel_for((nodes + kith::lanes - 1) / kith::lanes, [&](std::uint64_t task, unsigned thread) {
    std::vector<Node> sources(std::min(kith::lanes, nodes - task * kith::lanes));
    std::iota(sources.begin(), sources.end(), static_cast<Node>(task * kith::lanes));
    rows[thread].resize(kith::lanes * nodes);
    cosine.score_rows(sources, rows[thread].data());
    for (const Node x : sources) {
      const float* const row = &rows[thread][std::size_t{x - sources[0]} * nodes];
      std::array<std::pair<float, Node>, rivals> likest;
      likest.fill({0, x});
      // Beginning after x spreads the ties, of which categories make many, over all the nodes.
      for (Node step = 1; step < nodes; ++step) {
        const Node y = step < nodes - x ? x + step : step - (nodes - x);
        if (row[y] <= likest.back().first) continue;
        std::size_t place = rivals - 1;
        for (; place > 0 && likest.at(place - 1).first < row[y]; --place) likest.at(place) = likest.at(place - 1);
        likest.at(place) = {row[y], y};
      }
      best[x] = likest.front().first;
      last_of_rivals[x] = likest.back().first;
      for (std::size_t i = 0; i < joined; ++i) nearest[x * joined + i] = {x, likest.at(i).second};
    }
  });
  std::erase_if(nearest, [](kith::Pair pair) { return pair.source == pair.target; });
}

}  // namespace stack
