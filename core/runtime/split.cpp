#include <kith/runtime/split.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace kith {
namespace {

using Places = Buffer<std::uint64_t>;  // positions in a network's list of edges

Places shuffled_edges(const Network& network, std::uint64_t seed) {
  Places places(network.edges.size());
  std::iota(places.begin(), places.end(), 0);
  Random(seed).shuffle(places);
  return places;
}

Split split_off(const Network& network, std::span<const std::uint64_t> held) {
  std::vector<bool> is_held(network.edges.size());
  for (const std::uint64_t place : held) is_held[place] = true;
  Edges train;
  Edges test;
  train.reserve(network.edges.size() - held.size());
  test.reserve(held.size());
  for (std::size_t i = 0; i < network.edges.size(); ++i) (is_held[i] ? test : train).push_back(network.edges[i]);
  return {network.nodes, OwnedGraph(network.nodes->count(), train), std::move(test)};
}

std::size_t share_of_edges(const Network& network, double fraction) {
  return static_cast<std::size_t>(std::llround(fraction * static_cast<double>(network.edges.size())));
}

// Removing edges in order, unless they are bridges by then, leaves the forest that Kruskal's algorithm builds from the
// other end. So one pass finds every edge that can go, with no search for each.
void keep_only_removable(const Network& network, Places& places) {
  Components components(network.nodes->count());
  std::vector<bool> in_forest(places.size());
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    in_forest[*place] = components.join(network.edges[*place]);
  }
  std::erase_if(places, [&](std::uint64_t place) { return in_forest[place]; });
}

}  // namespace

Split kfold_split(const Network& network, unsigned fold, unsigned folds, std::uint64_t seed) {
  const Places places = shuffled_edges(network, seed);
  return split_off(network,
                   {places.data() + places.size() * fold / folds, places.data() + places.size() * (fold + 1) / folds});
}

Split holdout_split(const Network& network, double fraction, bool keep_connected, std::uint64_t seed) {
  Places places = shuffled_edges(network, seed);
  const std::size_t wanted = share_of_edges(network, fraction);
  if (keep_connected) keep_only_removable(network, places);
  if (wanted > places.size()) {
    throw undefined(fmt::format(
        "{} wanted, but only {} can go without disconnecting the network; lower `test`, or drop `keep_connected`",
        counted(wanted, "test edge is", "test edges are"), places.size()));
  }
  return split_off(network, {places.data(), wanted});
}

}  // namespace kith
