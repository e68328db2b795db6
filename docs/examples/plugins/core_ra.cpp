#include <kith/plugin.hpp>

class CoreAllocation {
 public:
  static constexpr kith::About about{.name = "core_ra", .summary = "resource allocation, with the leaves cut off"};

  CoreAllocation(kith::Host host, kith::Graph graph, kith::Sweep sweep)
      : core_(without_leaves(graph)), ra_(host, core_.view(), {"ra"}), points_(sweep.size()) {}

  static kith::Reach reach() { return {.distance = 2}; }

  void score_pairs(kith::NoScratch& /*scratch*/, std::span<const kith::Pair> pairs, kith::PairScores scores) const {
    const kith::Buffer<double> found = ra_.score(pairs);
    for (std::size_t point = 0; point < points_; ++point) {
      for (std::size_t i = 0; i < pairs.size(); ++i) scores(point, i) = found[i];
    }
  }

 private:
  static kith::OwnedGraph without_leaves(kith::Graph graph) {
    kith::Edges edges = kith::edges_of(graph);
    std::erase_if(edges, [&](kith::Pair e) { return graph.degree(e.source) == 1 || graph.degree(e.target) == 1; });
    return {graph.nodes(), edges};
  }

  kith::OwnedGraph core_;
  kith::OtherIndex ra_;
  std::size_t points_;
};

KITH_EXPORT(CoreAllocation)
