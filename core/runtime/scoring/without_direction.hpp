#pragma once

#include <kith/detail/directed/two_roles.hpp>
#include <kith/runtime/network.hpp>
#include <kith/runtime/prepared_index.hpp>

namespace kith {

// Scores a directed network by an index that has no form for one. The index is prepared on the network without
// direction, and an arc gets the score of its pair. An arc that would answer another is an edge there, and has none.
class WithoutDirection {
 public:
  // The arguments are a PreparedIndex's.
  WithoutDirection(const Plugin& plugin, const Nodes& nodes, Graph graph, std::span<const Values> points,
                   const Resources& resources, std::uint64_t seed, const HostServices* caller);

  // They take one of these for the prepared index. It has no `prepare`.
  static const kith_index& functions();
  kith_reach reach() const;

  const PreparedIndex& index() const { return index_; }
  const EdgeList& unscored() const { return unscored_; }

 private:
  class Scratch;

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, double* scores) const;

  std::shared_ptr<const Nodes> nodes_;
  OwnedGraph graph_;
  PreparedIndex index_;
  detail::TwoRoles roles_;
  OwnedGraph no_edges_;
  EdgeList unscored_;
};

}  // namespace kith
