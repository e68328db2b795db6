// Users' names for nodes, and the numbers that stand for them.
#pragma once

#include <kith/sdk/error.hpp>
#include <kith/sdk/owned_graph.hpp>
#include <kith/sdk/sparse_rows.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

// Gives each distinct name a 32-bit key. A plain number of up to nine digits is its own key, so the usual benchmark
// file needs no hashing.
class NameTable {
 public:
  using Key = std::uint32_t;
  static constexpr Key first_text = Key{1} << 31U;

  Key intern(std::string_view name);
  // The same for many. Their visits to memory overlap, which on a large table is several times as fast.
  void intern_all(std::span<const std::string_view> names, Key* keys);
  // Nothing for text that was never interned.
  std::optional<Key> find(std::string_view name) const;
  // Into the order of name_before. They are all keys of text.
  void sort(std::span<Key> keys) const;
  std::string name(Key key) const { return key < first_text ? std::to_string(key) : std::string(text(key)); }

  std::size_t text_count() const { return ends_.size() - 1; }
  std::size_t bytes() const { return letters_.size() + 8 * ends_.size() + sizeof(Slot) * slots_.size(); }
  std::string_view text(Key key) const {
    return {letters_.data() + ends_[key - first_text], letters_.data() + ends_[key - first_text + 1]};
  }

 private:
  // A short name itself, so that finding it takes one visit to memory; or a long one's hash.
  struct Slot {
    std::uint64_t front = 0;
    std::uint32_t back = 0;
    Key key = 0;  // 0: vacant

    static Slot of(std::string_view name);
    std::size_t hash() const;
  };
  // The slot that holds the name, or the vacant one where it belongs.
  std::size_t place_of(std::string_view name, Slot wanted, std::size_t hash) const;
  Key find_or_add(std::string_view name, Slot wanted, std::size_t hash);
  void make_room();

  std::string letters_;
  Buffer<std::uint64_t> ends_ = {0};
  Buffer<Slot> slots_;
};

// Plain whole numbers first, by value; then all else, by bytes.
bool name_before(std::string_view a, std::string_view b);

// The nodes of a network, numbered in the order of their names. In a bipartite network the first side comes first,
// and the two sides may use the same names. A directed network is a bipartite one with each node on both sides: as a
// sender on the first, and as a receiver on the second.
class Nodes {
 public:
  // Named 0, 1, 2...
  explicit Nodes(Node count, std::optional<Node> first_side = std::nullopt);
  // `keys` is in the order of the nodes.
  Nodes(NameTable names, Buffer<NameTable::Key> keys, std::optional<Node> first_side);

  Node count() const { return static_cast<Node>(keys_.size()); }
  std::string name(Node x) const { return names_.name(keys_[x]); }
  const NameTable& names() const { return names_; }
  std::span<const NameTable::Key> keys() const { return keys_; }
  // "'a' - 'b'", for messages.
  std::string describe(Pair pair) const;

  bool bipartite() const { return first_side_.has_value(); }
  // The nodes below this are on the first side: all of them, unless the network is bipartite.
  Node first_side() const { return first_side_.value_or(count()); }
  bool may_link(Pair pair) const {
    if (directed_ && pair.target == other_role(pair.source)) return false;
    return bipartite() ? (pair.source < first_side()) != (pair.target < first_side()) : pair.source != pair.target;
  }
  Node names_on_both_sides() const;
  // How many nodes x may link to, and how many pairs may link.
  Node partners(Node x) const {
    return !bipartite() || directed_ ? distinct() - 1 : x < first_side() ? count() - first_side() : first_side();
  }
  std::uint64_t pair_count() const;

  // `side` is 0 or 1, and matters only in a bipartite network.
  std::optional<Node> find(std::string_view name, unsigned side = 0) const;
  // The same, but throws for a name that is not there.
  Node at(std::string_view name, unsigned side = 0) const;

  bool directed() const { return directed_; }
  // With each node of a directed network counted once.
  Node distinct() const { return directed_ ? first_side() : count(); }
  // In a directed network, the same node on the other side. In any other, x itself.
  Node other_role(Node x) const { return !directed_ ? x : x < first_side() ? x + first_side() : x - first_side(); }
  // Puts each node on both sides. They must have no sides yet.
  void make_directed();
  Nodes without_direction() const;

  // A row for each distinct node; null if the network has none.
  const SparseRows* attributes() const { return attributes_.get(); }
  // Of the columns, if they have any: "genre=drama", or a word of a text.
  using AttributeNames = std::shared_ptr<const std::vector<std::string>>;
  const AttributeNames& attribute_names() const { return attribute_names_; }
  // How many nodes have it.
  Node attribute_holders(Node column) const { return attribute_holders_->at(column); }
  void set_attributes(SparseRows rows, AttributeNames names = nullptr);

  // `kept` is ascending, and has both roles of a node or neither.
  Nodes subset(std::span<const Node> kept) const;

 private:
  NameTable names_;
  Buffer<NameTable::Key> keys_;
  std::optional<Node> first_side_;
  bool directed_ = false;
  std::shared_ptr<const SparseRows> attributes_;
  AttributeNames attribute_names_;
  std::shared_ptr<const std::vector<Node>> attribute_holders_;
};

}  // namespace kith
