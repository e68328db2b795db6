#pragma once

#include <kith/detail/inverse/minimum_degree.hpp>
#include <kith/detail/inverse/tail_plan.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

#include <algorithm>
#include <chrono>
#include <vector>

namespace kith::inverse {

// Where the factor L of a matrix with a graph's pattern has its entries. Nodes are numbered by their place in the
// order of elimination: minimum degree, then a postorder of the elimination tree, which keeps each component together.
class Pattern {
 public:
  static constexpr Node none = UINT32_MAX;

  // It announces the cost of `factors` factors, whose numbers each have `parts` doubles.
  Pattern(Host host, Graph graph, double factors, double parts) : graph_(graph) {
    host.require_memory(60 * static_cast<double>(graph.edges() + 2 * graph.nodes()), "ordering the matrix");
    const auto cost_of = [&](const TailPlan& plan) {
      const double tail = static_cast<double>(plan.places.size());
      const double work = factors * parts * parts;
      return Host::Cost{
          .bytes = (4 + 8 * factors * parts) * plan.entries + 8 * factors * parts * (tail + 100) * (tail + 100),
          .seconds = work * plan.factor_seconds,
          .row_seconds = work * plan.row_seconds};
    };
    // The cost is known only from the order. If that is long in coming, the order by degree bounds it meanwhile.
    auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    const TailPlan plan = plan_for(minimum_degree_order(graph, [&, calls = 0U]() mutable {
      if (++calls % 64 != 0) return;
      host.stop_if_cancelled();
      if (std::chrono::steady_clock::now() < deadline) return;
      deadline = decltype(deadline)::max();
      const Host::Cost worst = cost_of(plan_for(order_by_degree()));
      host.announce("factoring the matrix", {.worst_bytes = worst.bytes, .worst_seconds = worst.seconds});
    }));
    factor_seconds_ = plan.factor_seconds;
    host.announce("factoring the matrix", cost_of(plan));
    move_to_end(plan.places);
    find_entries(host);
  }

  Node size() const { return graph_.nodes(); }
  Node node(Node place) const { return order_[place]; }
  Node place(Node x) const { return place_[x]; }
  Node parent(Node place) const { return parent_[place]; }
  // A component is the places from its first to its root.
  Node root(Node place) const { return root_[place]; }
  Node first_in_component(Node place) const { return first_[root_[place]]; }

  // The places where the factor fills in, which end their component. They have no entries; see DenseInverse.
  Node tail_begin() const { return tail_begin_; }
  Node tail_end() const { return tail_end_; }
  bool in_tail(Node place) const { return place - tail_begin_ < tail_end_ - tail_begin_; }
  bool reaches_tail(Node place) const { return root_[place] + 1 == tail_end_; }

  std::uint64_t entries() const { return rows_.size(); }
  // Roughly, for one real factor.
  double factor_seconds() const { return factor_seconds_; }
  // Column j has the entries [start(j), start(j + 1)), below the diagonal and in ascending rows.
  std::uint64_t start(Node column) const { return starts_[column]; }
  const Node* rows() const { return rows_.data(); }

  // Calls visit(other) for the place of each neighbour.
  template <class Visit>
  void for_neighbours(Node place, Visit&& visit) const {
    for (const Node y : graph_.neighbours(order_[place])) visit(place_[y]);
  }

  // The weight of the edge to the neighbour that comes at this turn.
  double weight(Node place, std::size_t turn) const { return graph_.weight(order_[place], turn); }

 private:
  Buffer<Node> order_by_degree() const {
    Buffer<Node> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Node x) { return graph_.degree(x); });
    return order;
  }

  TailPlan plan_for(Buffer<Node> order) {
    adopt_order(std::move(order));
    adopt_order(postorder());
    find_components();
    return plan_tail(parent_, root_,
                     column_counts(parent_, [&](Node place, const auto& visit) { for_neighbours(place, visit); }));
  }

  // Also finds the elimination tree (Liu 1986).
  void adopt_order(Buffer<Node> order) {
    order_ = std::move(order);
    place_.resize(size());
    for (Node place = 0; place < size(); ++place) place_[order_[place]] = place;
    parent_.assign(size(), none);
    Buffer<Node> ancestor(size(), none);
    for (Node row = 0; row < size(); ++row) {
      for_neighbours(row, [&](Node below) {
        while (below < row) {
          const Node next = std::exchange(ancestor[below], row);
          if (next == none) parent_[below] = row;
          below = next;
        }
      });
    }
  }

  Buffer<Node> postorder() const {
    Buffer<Node> subtree(size(), 1);
    for (Node place = 0; place < size(); ++place) {
      if (parent_[place] != none) subtree[parent_[place]] += subtree[place];
    }
    Buffer<Node> order(size());
    Buffer<Node> free_below(size());  // the places under a node that its children have yet to take end here
    Node roots_below = size();
    for (Node place = size(); place-- > 0;) {
      Node& end = parent_[place] == none ? roots_below : free_below[parent_[place]];
      free_below[place] = end - 1;
      order[end - 1] = order_[place];
      end -= subtree[place];
    }
    return order;
  }

  void find_components() {
    root_.resize(size());
    first_.resize(size());
    for (Node place = size(); place-- > 0;) {
      root_[place] = parent_[place] == none ? place : root_[parent_[place]];
      first_[root_[place]] = place;
    }
  }

  // `tail` is ascending, and holds its own ancestors, so the factor keeps its shape.
  void move_to_end(std::span<const Node> tail) {
    if (tail.empty()) return;
    tail_end_ = tail.back() + 1;
    tail_begin_ = tail_end_ - static_cast<Node>(tail.size());
    Buffer<Node> order = order_;
    Node kept = tail[0];
    for (Node place = tail[0], moved = 0; place < tail_end_; ++place)
      order[place == tail[moved] ? tail_begin_ + moved++ : kept++] = order_[place];
    adopt_order(std::move(order));
    find_components();
  }

  // A row has an entry in each column on the tree's paths up from its neighbours.
  template <class Visit>
  void for_entries(Host host, Visit&& visit) const {
    Buffer<Node> seen_in(size(), none);
    for (Node row = 0; row < size(); ++row) {
      if (row % 1024 == 0) host.stop_if_cancelled();
      for_neighbours(row, [&](Node column) {
        for (; column < row && !in_tail(column) && std::exchange(seen_in[column], row) != row; column = parent_[column])
          visit(row, column);
      });
    }
  }

  void find_entries(Host host) {
    // starts_[column + 1] is the column's cursor, and ends up at the end of its entries.
    starts_.assign(size() + 2, 0);
    for_entries(host, [&](Node /*row*/, Node column) { ++starts_[column + 2]; });
    for (Node column = 0; column < size(); ++column) starts_[column + 2] += starts_[column + 1];
    rows_.resize(starts_.back());
    for_entries(host, [&](Node row, Node column) { rows_[starts_[column + 1]++] = row; });
  }

  Graph graph_;
  double factor_seconds_ = 0;
  Node tail_begin_ = 0, tail_end_ = 0;
  Buffer<Node> order_, place_, parent_, root_, first_, rows_;
  Buffer<std::uint64_t> starts_;
};

// Some places and all their ancestors below the tail: what a triangular solve from them touches.
class Ancestry {
 public:
  explicit Ancestry(const Pattern& pattern) : pattern_(pattern), listed_(pattern.size()) {}

  void add(Node place, Node limit = Pattern::none) {
    for (; place < limit && !pattern_.in_tail(place) && !listed_[place]; place = pattern_.parent(place)) {
      listed_[place] = true;
      places_.push_back(place);
    }
  }
  // Ascending.
  std::span<const Node> sorted() {
    std::sort(places_.begin(), places_.end());
    return places_;
  }
  void clear() {
    for (const Node place : places_) listed_[place] = false;
    places_.clear();
  }

 private:
  const Pattern& pattern_;
  std::vector<bool> listed_;
  std::vector<Node> places_;
};

}  // namespace kith::inverse
