#include <kith/runtime/components.hpp>
#include <kith/runtime/split.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>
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

// `cut`, if given, is the time from which the rows of a training edge are not yet known.
template <class IsTest>
Split split_where(const Network& network, const IsTest& is_test, const std::function<double(Pair)>& cut = {}) {
  EdgeList train = network.edges.select([&](std::size_t edge) { return !is_test(edge); });
  if (cut) train.forget_rows_from(cut);
  Split split{network.nodes, {}, network.edges.select(is_test)};
  split.train_on(std::move(train), {.threads = 1, .memory = 0, .vector_bits = 128});
  return split;
}

Split split_off(const Network& network, std::span<const std::uint64_t> held) {
  std::vector<bool> is_held(network.edges.size());
  for (const std::uint64_t place : held) is_held[place] = true;
  return split_where(network, [&](std::size_t edge) { return is_held[edge]; });
}

std::size_t share_of_edges(const Network& network, double fraction) {
  if (!(fraction > 0 && fraction < 1))
    throw invalid(fmt::format("cannot hold out {} of the edges; give a share between 0 and 1, such as 0.1", fraction));
  return static_cast<std::size_t>(std::llround(fraction * static_cast<double>(network.edges.size())));
}

// Removing edges in order, unless they are bridges by then, leaves the forest that Kruskal's algorithm builds from the
// other end. So one pass finds every edge that can go, with no search for each.
void keep_only_removable(const Network& network, Places& places) {
  Components components(network.nodes->count());
  components.join_roles(*network.nodes);
  std::vector<bool> in_forest(places.size());
  for (std::size_t i = places.size(); i-- > 0;) in_forest[places[i]] = components.join(network.edges[places[i]]);
  std::erase_if(places, [&](std::uint64_t place) { return in_forest[place]; });
}

// The first time of about the `wanted` newest edges. Equal times stay together, and some edges stay on each side.
double cut_between_times(Buffer<double> times, std::size_t wanted) {
  if (std::ranges::adjacent_find(times, std::not_equal_to()) == times.end())
    throw undefined("all edges have the same time; check `time`");
  const auto cut = times.end() - static_cast<std::ptrdiff_t>(wanted);
  std::nth_element(times.begin(), cut, times.end());
  const auto equal_before = std::count(times.begin(), cut, *cut);
  const auto equal_from = std::count(cut, times.end(), *cut);
  if (equal_from == times.end() - cut || (equal_before < cut - times.begin() && equal_before <= equal_from))
    return *cut;
  double next = HUGE_VAL;
  for (const double time : std::span(cut, times.end())) next = time > *cut ? std::min(next, time) : next;
  return next;
}

Split split_at_time(const Network& network, double cut, double fraction) {
  Split split = split_where(
      network, [&](std::size_t edge) { return network.edges.times()[edge] >= cut; },
      [cut](Pair /*edge*/) { return cut; });
  split.is_temporal = true;
  split.cut_in_time = [fraction](const Network& earlier) { return newest_edges_split(earlier, fraction); };
  return split;
}

double first_test_time(const Network& network, double fraction) {
  if (network.edges.times().size() != network.edges.size())
    throw invalid("the network has no times; read it with `time`");
  return cut_between_times(network.edges.times(), std::max<std::size_t>(share_of_edges(network, fraction), 1));
}

// How many edges each node has yet to give up, and how many it could.
class Quotas {
 public:
  Quotas(const Network& network, NodeShare wanted)
      : both_ends_(!network.nodes->bipartite()), spare_(network.nodes->count(), -1), due_(spare_.size()) {
    for (const auto [x, y] : network.edges) ++spare_[x], ++spare_[y];
    for (std::size_t x = 0; x < due_.size(); ++x)
      due_[x] = wanted.count != 0 ? wanted.count : std::llround(wanted.share * static_cast<double>(spare_[x] + 1));
  }

  // Takes the edge if its ends can spare it, and it is due from both or, with `for_one`, from either.
  bool take(Pair edge, bool for_one) {
    const Node x = edge.source;
    const Node y = both_ends_ ? edge.target : x;
    if (std::min(spare_[x], spare_[y]) <= 0 || (for_one ? std::max(due_[x], due_[y]) : std::min(due_[x], due_[y])) <= 0)
      return false;
    for (const Node end : {x, edge.target}) --spare_[end], --due_[end];
    return true;
  }

 private:
  bool both_ends_;
  std::vector<std::int64_t> spare_, due_;
};

}  // namespace

void Split::train_on(EdgeList edges, const Resources& resources) {
  train = graph_of(nodes->count(), edges, resources);
  train_columns = std::move(edges).columns();
}

EdgeList Split::held_out() const {
  Pairs all(test.size() + validation.size());
  std::merge(test.begin(), test.end(), validation.begin(), validation.end(), all.begin());
  return {std::move(all), Resources()};
}

Split per_node_split(const Network& network, NodeShare wanted, std::uint64_t seed) {
  if (wanted.count == 0) share_of_edges(network, wanted.share);
  const Buffer<double>& times = network.edges.times();
  Places places = shuffled_edges(network, seed);
  if (!times.empty())
    std::ranges::stable_sort(places, std::greater<>(), [&](std::uint64_t edge) { return times[edge]; });
  Quotas quotas(network, wanted);
  std::vector<bool> is_held(places.size());
  std::vector<double> cuts(network.nodes->count(), HUGE_VAL);
  // An edge that both its ends must give up serves twice, so those go first, unless the order is that of time.
  for (const bool for_one : {!times.empty(), true}) {
    for (const std::uint64_t place : places) {
      const Pair edge = network.edges[place];
      if (is_held[place] || !quotas.take(edge, for_one)) continue;
      is_held[place] = true;
      if (times.empty()) continue;
      cuts[edge.source] = times[place];
      if (!network.nodes->bipartite()) cuts[edge.target] = times[place];
    }
  }
  Split split = split_where(
      network, [&](std::size_t edge) { return is_held[edge]; },
      [&](Pair edge) { return std::min(cuts[edge.source], cuts[edge.target]); });
  if (!times.empty()) split.cut_in_time = [=](const Network& earlier) { return per_node_split(earlier, wanted, seed); };
  return split;
}

Split kfold_split(const Network& network, unsigned fold, unsigned folds, std::uint64_t seed) {
  if (folds < 2 || fold >= folds)
    throw invalid(fmt::format("there is no fold {} of {}; give at least 2 folds, and count them from 0", fold, folds));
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

Split newest_edges_split(const Network& network, double fraction) {
  return split_at_time(network, first_test_time(network, fraction), fraction);
}

Split temporal_split(const Network& network, double fraction) {
  const double cut = first_test_time(network, fraction);

  std::vector<std::uint8_t> exists(network.nodes->count());
  std::uint64_t newest = 0;
  for (std::size_t i = 0; i < network.edges.size(); ++i) {
    if (network.edges.times()[i] >= cut) {
      ++newest;
    } else {
      exists[network.edges[i].source] = exists[network.edges[i].target] = 1;
    }
  }
  std::vector<Node> existing;
  for (Node x = 0; x < exists.size(); ++x) {
    if (exists[x] != 0 || exists[network.nodes->other_role(x)] != 0) existing.push_back(x);
  }
  Split split = split_at_time(subnetwork(network, existing), cut, fraction);
  split.dropped = newest - split.test.size();
  return split;
}

}  // namespace kith
