// Ways to hold edges out of a network. Each throws an Error of status KITH_UNDEFINED if the split is impossible.
#pragma once

#include <kith/runtime/network.hpp>

#include <optional>

namespace kith {

// Non-edges that each test edge is ranked against alone. Those of test edge i are [starts[i], starts[i + 1]).
struct EdgeNegatives {
  Pairs pairs;
  Buffer<std::uint64_t> starts;
};

struct Split {
  std::shared_ptr<const Nodes> nodes;
  OwnedGraph train;
  EdgeList test;
  std::optional<EdgeList> negatives = {};  // without them, test edges are ranked against every non-edge

  PairColumns train_columns = {};  // in the order of the training edges
  bool is_temporal = false;
  std::uint64_t dropped = 0;  // a temporal split's newest edges whose nodes were not yet in training

  std::optional<EdgeNegatives> edge_negatives = {};
  // Edges for tuning, which are neither trained on nor taken for non-edges; and what they are ranked against.
  EdgeList validation = {};
  std::optional<EdgeList> validation_negatives = {};
  std::optional<EdgeNegatives> validation_edge_negatives = {};

  // If the test edges are later than the training edges: holds the newest edges out of any network in the same way, and
  // keeps its nodes.
  std::function<Split(const Network&)> cut_in_time = {};

  // Sets `train` and `train_columns`.
  void train_on(EdgeList edges, const Resources& resources);
  // The test edges and the validation edges.
  EdgeList held_out() const;
  Network training_network() const { return {nodes, EdgeList(train.view(), train_columns)}; }
  // The pairs that may link, and are no edge of any kind.
  std::uint64_t non_edges() const {
    return nodes->pair_count() - train.view().edges() - test.size() - validation.size();
  }
};

// Fold `fold` of `folds`, from 0. With one seed, the folds share out the edges.
Split kfold_split(const Network& network, unsigned fold, unsigned folds, std::uint64_t seed);

// Holds out `fraction` of the edges, to the nearest edge. With `keep_connected`, it visits the edges in random order
// and holds out each whose removal splits no component.
Split holdout_split(const Network& network, double fraction, bool keep_connected, std::uint64_t seed);

// Holds out the newest edges: as near to `fraction` as can be without parting edges of one time. The nodes are those
// that have a training edge, since the others do not exist yet. No row from the cut on adds to a training edge.
Split temporal_split(const Network& network, double fraction);

// Holds out the same newest edges, and keeps every node under its own number.
Split newest_edges_split(const Network& network, double fraction);

// Of each node's edges: a share, to the nearest edge, or if `count` is not 0 so many.
struct NodeShare {
  double share = 0.2;
  unsigned count = 0;
};

// Holds out that much of each node's edges: the newest if there are times, and never its last one. With two sides,
// the nodes are those of the first. Otherwise an edge counts for both its ends, so a node may lose more.
Split per_node_split(const Network& network, NodeShare wanted, std::uint64_t seed);

enum class Sampling { uniform, degree };

// Distinct non-edges: `count` of them, or all that there are. With Sampling::degree, each end is drawn in proportion
// to its degree in the whole network, as the ends of test edges are.
EdgeList sample_negatives(const Split& split, std::uint64_t count, Sampling sampling, std::uint64_t seed,
                          const Resources& resources = {});

}  // namespace kith
