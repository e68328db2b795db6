#pragma once

#include <kith/runtime/pair_list.hpp>
#include <kith/runtime/resources.hpp>

#include <initializer_list>

namespace kith {

struct Dropped {
  std::uint64_t loops = 0;
  std::uint64_t repeats = 0;
  std::uint64_t reversed = 0;  // edges that were listed in both directions
};

// Whether rows that have neither weights nor times count 1 each, so that their edges get weights if any repeats.
enum class Repeats { dropped, counted };

// "; dropped 2 loops", or nothing.
std::string describe(Dropped dropped);

// The edges of a simple undirected graph, and their columns. Each has source < target, and they are sorted and
// distinct; nothing can make one that is otherwise.
class EdgeList {
 public:
  EdgeList() = default;
  // These drop loops, and make one edge of the rows that name the same two nodes. It has the sum of their weights, and
  // their first and last time. Rows that give every edge once in each direction, with equal data, count once.
  EdgeList(PairList rows, const Resources& resources, Dropped* dropped = nullptr, Repeats repeats = Repeats::dropped);
  EdgeList(Pairs pairs, const Resources& resources, Dropped* dropped = nullptr)
      : EdgeList(PairList{{}, std::move(pairs)}, resources, dropped) {}
  EdgeList(std::initializer_list<Pair> pairs) : EdgeList(Pairs(pairs), Resources()) {}
  // `columns` are in the order of the graph's edges.
  explicit EdgeList(Graph graph, PairColumns columns = {}) : rows_{std::move(columns), edges_of(graph)} {}

  const Pair* data() const { return rows_.pairs.data(); }
  const Pair* begin() const { return data(); }
  const Pair* end() const { return data() + size(); }
  std::size_t size() const { return rows_.pairs.size(); }
  bool empty() const { return size() == 0; }
  Pair operator[](std::size_t edge) const { return rows_.pairs[edge]; }
  bool operator==(const EdgeList& other) const {
    return rows_.pairs == other.rows_.pairs && weights() == other.weights() && times() == other.times() &&
           last_times() == other.last_times();
  }
  // In either direction.
  bool contains(Pair pair) const { return std::binary_search(begin(), end(), ordered(pair)); }

  // Each is empty if unknown. The times are when each edge first appeared, and when it was last seen.
  const Buffer<double>& weights() const { return rows_.weights; }
  const Buffer<double>& times() const { return rows_.times; }
  const Buffer<double>& last_times() const { return rows_.history ? rows_.last_times : rows_.times; }
  // Null unless several rows with times have made an edge.
  const EdgeHistory* history() const { return rows_.history.get(); }
  // Takes the rows from cut(edge) on out of each edge's weight and last time. Those of its first time always stay.
  void forget_rows_from(const std::function<double(Pair)>& cut);
  PairColumns columns() && { return std::move(rows_); }

  // The edges for which keep(place) holds, with their columns.
  template <class Keep>
  EdgeList select(const Keep& keep) const {
    EdgeList selected;
    selected.rows_ = rows_.select(keep);
    return selected;
  }
  // The edges among `kept`, which is ascending, with each node numbered by its place there.
  EdgeList among(std::span<const Node> kept, Node nodes) const;

 private:
  PairList rows_;
};

// The pairs of one list, and then those of another.
Pairs concatenated(std::span<const Pair> front, std::span<const Pair> back);

// OwnedGraph(nodes, edges) with their weights and last times, on several threads.
OwnedGraph graph_of(Node nodes, const EdgeList& edges, const Resources& resources);

}  // namespace kith
