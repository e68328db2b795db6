// The host sees each node of a directed network in two roles, as a sender and as a receiver. Most methods score it with
// each node once: forwards from a source to its targets, or backwards from a target to its sources. A sender's row is
// a forward row with its targets renumbered as receivers, and a receiver's row is a backward row as it is.
#pragma once

#include <kith/sdk/index.hpp>
#include <kith/sdk/tiles.hpp>

namespace kith::detail {

class TwoRoles {
 public:
  TwoRoles(Node nodes, Reach forward, Reach backward)
      : nodes_(nodes), class_count_(forward.class_count), groups_(forward.point_group) {
    for (const Reach& one_way : {forward, backward}) {
      const auto shift = static_cast<Node>(order_.size());
      for (const Node x : one_way.order) order_.push_back(x + shift);
      classes_.insert(classes_.end(), one_way.node_class.begin(), one_way.node_class.end());
    }
    // No other distance holds among senders and receivers.
    distance_ = forward.distance == 1 ? 1 : 0;
  }

  Reach reach() const { return {distance_, class_count_, classes_, groups_, order_}; }

  // Calls score(backward, pairs, scores) for each run of pairs whose sources have one role.
  template <class Score>
  void score_pairs(Buffer<Pair>& plain, std::span<const Pair> pairs, PairScores scores, const Score& score) const {
    for (std::size_t first = 0; first < pairs.size(); first += plain.size()) {
      const bool backward = is_receiver(pairs[first].source);
      plain.clear();
      for (std::size_t i = first; i < pairs.size() && is_receiver(pairs[i].source) == backward; ++i)
        plain.push_back({node_of(pairs[i].source), node_of(pairs[i].target)});
      score(backward, std::span<const Pair>(plain), scores.from(first));
    }
  }

  // Likewise score(backward, rows). Senders come first in the order, so none has an earlier target.
  template <class Score>
  void score_rows(Buffer<Node>& targets, const Rows& rows, const Score& score) const {
    const std::span<const Node> sources = rows.sources();
    for (unsigned first = 0, count = 0; first < sources.size(); first += count) {
      const bool backward = is_receiver(sources[first]);
      std::array<Node, lanes> plain{};
      for (count = 0; first + count < sources.size() && is_receiver(sources[first + count]) == backward; ++count)
        plain.at(count) = node_of(sources[first + count]);
      if (rows.earlier_only() && !backward) continue;
      Relay relay{rows, targets, first, backward ? 0 : nodes_};
      const kith_rows wanted{sizeof wanted, count, plain.data(), 0, rows.floor()};
      const kith_row_sink sink{sizeof sink, Relay::open, Relay::put, &relay};
      score(backward, Rows(wanted, sink));
    }
  }

 private:
  struct Relay {
    const Rows& rows;
    Buffer<Node>& targets;
    unsigned first_source;
    Node shift;

    static void open(const kith_row_sink* sink, const kith_block* given) {
      const Relay& relay = *static_cast<const Relay*>(sink->host_data);
      kith_block block = *given;
      block.first_source += relay.first_source;
      if (relay.shift != 0) {
        grow(relay.targets, block.target_count);
        std::transform(block.targets, block.targets + block.target_count, relay.targets.begin(),
                       [shift = relay.shift](Node y) { return y + shift; });
        block.targets = relay.targets.data();
      }
      relay.rows.open(block);
    }
    static void put(const kith_row_sink* sink, std::uint32_t point, const double* scores) {
      static_cast<const Relay*>(sink->host_data)->rows.put(point, scores);
    }
  };

  bool is_receiver(Node x) const { return x >= nodes_; }
  Node node_of(Node x) const { return is_receiver(x) ? x - nodes_ : x; }

  Node nodes_;
  unsigned distance_ = 0, class_count_;
  std::span<const std::uint32_t> groups_;
  Buffer<Node> order_;
  Buffer<std::uint32_t> classes_;
};

}  // namespace kith::detail
