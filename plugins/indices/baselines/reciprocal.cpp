#include <kith/plugin.hpp>

class Reciprocal {
 public:
  static constexpr kith::About about{.name = "reciprocal",
                                     .summary = "on a directed network, the arcs that would answer one",
                                     .formula = "1 for x→y if y→x exists",
                                     .cost = "the arcs",
                                     .directed = true};

  Reciprocal(kith::Host /*host*/, kith::Graph graph, kith::Sweep sweep) : graph_(graph), points_(sweep.size()) {
    if (!graph.directed()) throw graph.lacks("direction", "give the option `directed`");
  }

  struct Scratch {
    explicit Scratch(const Reciprocal& /*index*/) {}
    std::vector<kith::Node> targets;
    std::vector<double> ones;
  };

  void score_pairs(Scratch& /*scratch*/, std::span<const kith::Pair> pairs, kith::PairScores scores) const {
    for (std::size_t point = 0; point < points_; ++point) {
      for (std::size_t i = 0; i < pairs.size(); ++i)
        scores(point, i) = graph_.linked(other_role(pairs[i].source), other_role(pairs[i].target)) ? 1 : 0;
    }
  }

  void score_rows(Scratch& scratch, const kith::Rows& rows) const {
    for (unsigned lane = 0; lane < rows.sources().size(); ++lane) {
      const kith::Node x = rows.sources()[lane];
      if (rows.earlier_only() && x < graph_.first_side()) continue;
      scratch.targets.clear();
      for (const kith::Node y : graph_.neighbours(other_role(x))) scratch.targets.push_back(other_role(y));
      scratch.ones.resize(scratch.targets.size(), 1);
      rows.open_row(0, lane, scratch.targets);
      for (std::size_t point = 0; point < points_; ++point) rows.put(point, scratch.ones.data());
    }
  }

 private:
  kith::Node other_role(kith::Node x) const { return (x + graph_.first_side()) % graph_.nodes(); }

  kith::Graph graph_;
  std::size_t points_;
};

KITH_EXPORT(Reciprocal)
