// Ways to hold edges out of a network. Each throws an Error of status KITH_UNDEFINED if the split is impossible.
#pragma once

#include <kith/runtime/network.hpp>

#include <optional>

namespace kith {

struct Split {
  std::shared_ptr<const Nodes> nodes;
  OwnedGraph train;
  EdgeList test;
  std::optional<EdgeList> negatives = {};  // without them, test edges are ranked against every non-edge

  PairColumns train_columns = {};  // in the order of the training edges
  bool is_temporal = false;
  std::uint64_t dropped = 0;  // a temporal split's newest edges whose nodes were not yet in training

  Network training_network() const { return {nodes, EdgeList(train.view(), train_columns)}; }
  // The pairs that may link, and are in neither `train` nor `test`.
  std::uint64_t non_edges() const { return nodes->pair_count() - train.view().edges() - test.size(); }
};

// Fold `fold` of `folds`, from 0. With one seed, the folds share out the edges.
Split kfold_split(const Network& network, unsigned fold, unsigned folds, std::uint64_t seed);

// Holds out `fraction` of the edges, to the nearest edge. With `keep_connected`, it visits the edges in random order
// and holds out each whose removal splits no component.
Split holdout_split(const Network& network, double fraction, bool keep_connected, std::uint64_t seed);

// Holds out the newest edges: as near to `fraction` as can be without parting edges of one time. The nodes are those
// that have a training edge, since the others do not exist yet.
Split temporal_split(const Network& network, double fraction);

// Holds out the same newest edges, and keeps every node under its own number.
Split newest_edges_split(const Network& network, double fraction);

enum class Sampling { uniform, degree };

// Distinct non-edges: `count` of them, or all that there are. With Sampling::degree, each end is drawn in proportion
// to its degree in the whole network, as the ends of test edges are.
EdgeList sample_negatives(const Split& split, std::uint64_t count, Sampling sampling, std::uint64_t seed,
                          const Resources& resources = {});

}  // namespace kith
