// Starts from a star of `links` edges. A list of all edge ends holds each node as often as its degree, so a uniform
// draw from it is preferential attachment.
#include <kith/plugin.hpp>

struct BarabasiAlbert {
  static constexpr kith::About about{.name = "ba",
                                     .summary = "a scale-free network, grown by preferential attachment",
                                     .source = "Barabási and Albert 1999",
                                     .cost = "edges"};
  static constexpr std::array parameters{kith::node_count_parameter(),
                                         kith::integer("links", 4, "the edges that each new node brings").at_least(1)};

  static void check(kith::Point point) {
    if (point["links"] >= point["nodes"]) throw kith::invalid("links must be below nodes");
  }

  static void generate(kith::Host host, kith::Point point, kith::EdgeSink& sink) {
    const kith::Node nodes = point.whole("nodes");
    const kith::Node links = point.whole("links");
    sink.start(nodes, point["links"] * (nodes - links));
    kith::Random random(host.seed());
    kith::Buffer<kith::Node> ends;
    ends.reserve(std::size_t{2} * links * (nodes - links));
    kith::Buffer<kith::Node> last_chosen_by(nodes, 0);
    const auto link = [&](kith::Node x, kith::Node y) {
      sink.add(x, y);
      ends.push_back(x);
      ends.push_back(y);
    };
    for (kith::Node leaf = 1; leaf <= links; ++leaf) link(0, leaf);
    for (kith::Node x = links + 1; x < nodes; ++x) {
      const std::size_t before = ends.size();
      while (ends.size() < before + std::size_t{2} * links) {
        const kith::Node y = ends[random.below(before)];
        if (std::exchange(last_chosen_by[y], x) != x) link(y, x);
      }
    }
  }
};

KITH_EXPORT(BarabasiAlbert)
