#include <kith/runtime/past.hpp>

#include <algorithm>

namespace kith {

Past::Past(const Split& split) : present_([&split] { return split.training_network(); }), cut_(split.cut_in_time) {}

Past::Past(const Network& network, double share) : present_([&network] { return network; }) {
  if (share > 0 && !network.edges.times().empty())
    cut_ = [share](const Network& then) { return newest_edges_split(then, share); };
}

void Past::for_periods(const std::function<bool(Split&)>& take) const {
  if (!cut_) return;
  for (Network network = present_();
       std::ranges::adjacent_find(network.edges.times(), std::not_equal_to()) != network.edges.times().end();) {
    Split split = cut_(network);
    if (split.test.empty() || 2 * split.test.size() > network.edges.size()) return;
    network = split.training_network();
    if (!take(split)) return;
  }
}

kith_status Past::visit(const kith_past* self, std::int32_t (*take)(void*, const kith_graph*), void* data,
                        kith_error* error) {
  return guarded(error, [&] {
    static_cast<const Past*>(self->host_data)->for_periods([&](const Split& split) {
      const Nodes& nodes = *split.nodes;
      const kith_attributes attributes = nodes.attributes() == nullptr ? kith_attributes{} : nodes.attributes()->abi();
      const kith_graph earlier = split.train.view()
                                     .with_first_side(nodes.bipartite() ? nodes.first_side() : 0, nodes.directed())
                                     .with_attributes(nodes.attributes() == nullptr ? nullptr : &attributes)
                                     .abi();
      return take(data, &earlier) != 0;
    });
  });
}

}  // namespace kith
