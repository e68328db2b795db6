#pragma once

#include <kith/detail/directed/arcs.hpp>
#include <kith/detail/directed/two_roles.hpp>

#include <optional>

namespace kith::detail {

// A kernel as it is, unless the network is directed. Then it runs once in each direction, and is made by
// Kernel(Host, const Arcs&, bool backward, Sweep, Kernel::Make).
template <class Kernel>
class AlongArcs {
 public:
  struct Scratch {
    explicit Scratch(const AlongArcs& /*index*/) {}
    std::array<std::optional<typename Kernel::Scratch>, 2> of_way;
    Buffer<Pair> pairs;
    Buffer<Node> targets;
  };

  AlongArcs(Host host, Graph graph, Sweep sweep, typename Kernel::Make make) {
    if (!graph.directed()) {
      ways_[0].emplace(host, graph, sweep, make);
      return;
    }
    arcs_.emplace(host, graph);
    for (const bool backward : {false, true}) ways_.at(backward).emplace(host, *arcs_, backward, sweep, make);
    roles_.emplace(graph.first_side(), ways_[0]->reach(), ways_[1]->reach());
  }

  Reach reach() const { return roles_ ? roles_->reach() : ways_[0]->reach(); }

  std::span<const Node> stand_ins() const {
    if constexpr (requires { &Kernel::stand_ins; }) return ways_[0]->stand_ins();
    return {};
  }

  // A kernel that has classes has the same ones either way.
  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
    ways_[0]->score_classes(point, node_class, scores);
  }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    const auto score = [&](bool backward, std::span<const Pair> some, PairScores results) {
      ways_.at(backward)->score_pairs(scratch_for(scratch, backward), some, results);
    };
    roles_ ? roles_->score_pairs(scratch.pairs, pairs, scores, score) : score(false, pairs, scores);
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    const auto score = [&](bool backward, const Rows& some) {
      ways_.at(backward)->score_rows(scratch_for(scratch, backward), some);
    };
    roles_ ? roles_->score_rows(scratch.targets, rows, score) : score(false, rows);
  }

 private:
  typename Kernel::Scratch& scratch_for(Scratch& scratch, bool backward) const {
    auto& own = scratch.of_way.at(backward);
    return own ? *own : own.emplace(*ways_.at(backward));
  }

  std::optional<Arcs> arcs_;
  std::array<std::optional<Kernel>, 2> ways_;
  std::optional<TwoRoles> roles_;
};

}  // namespace kith::detail
