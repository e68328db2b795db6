#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <algorithm>

namespace kith::detail {

// Lays out a graph's lists. A node's higher neighbours already stand together among the edges; its lower ones could be
// anywhere. They are first distributed to buckets of consecutive nodes, each of which is then arranged within the
// cache.
class ListBuilder {
 public:
  ListBuilder(std::span<const Pair> edges, std::size_t parts, std::span<std::uint64_t> offsets, Node* neighbours)
      : edges_(edges),
        offsets_(offsets),
        neighbours_(neighbours),
        shift_(shift_for(offsets.size(), edges.size())),
        buckets_((offsets.size() - 1) / bucket_size() + 1),
        cursors_(parts, std::vector<std::size_t>(buckets_)),
        first_edge_(buckets_ + 1, edges.size()),
        first_lower_(buckets_ + 1, edges.size()),
        places_(edges.size()) {}

  template <class ForTasks>
  void build(const ForTasks& for_tasks) {
    for_tasks(cursors_.size(), [this](std::size_t part) { count(part); });
    find_starts();
    for_tasks(cursors_.size(), [this](std::size_t part) { distribute(part); });
    const std::size_t tasks = cursors_.size() == 1 ? 1 : std::min(buckets_, 16 * cursors_.size());
    for_tasks(tasks, [this, tasks](std::size_t task) {
      Scratch scratch;
      for (std::size_t bucket = task; bucket < buckets_; bucket += tasks) arrange(bucket, scratch);
    });
  }

 private:
  struct Scratch {
    Buffer<Node> sources;
    Buffer<std::uint64_t> lower, cursors;
  };

  // About 32,000 edges to a bucket, and not so many buckets that distributing leaves the cache.
  static unsigned shift_for(std::size_t nodes, std::size_t edges) {
    unsigned shift = 0;
    while (shift < 14 && (nodes >> shift) > std::min<std::size_t>(edges >> 14U, 512)) ++shift;
    return shift;
  }
  std::size_t bucket_size() const { return std::size_t{1} << shift_; }

  std::span<const Pair> edges_of_part(std::size_t part) const {
    return edges_.first(edges_.size() * (part + 1) / cursors_.size()).subspan(edges_.size() * part / cursors_.size());
  }

  void count(std::size_t part) {
    std::vector<std::size_t> counts(buckets_);
    const unsigned shift = shift_;
    for (const Pair edge : edges_of_part(part)) ++counts[edge.target >> shift];
    cursors_[part] = counts;
  }

  void find_starts() {
    std::size_t next = 0;
    for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
      const Pair first{static_cast<Node>(bucket << shift_), 0};
      first_edge_[bucket] =
          static_cast<std::size_t>(std::lower_bound(edges_.begin(), edges_.end(), first) - edges_.begin());
      first_lower_[bucket] = next;
      for (std::vector<std::size_t>& own : cursors_) next += std::exchange(own[bucket], next);
    }
  }

  // A source waits at the start of its target's bucket in `neighbours_`, and the target's place in `places_`.
  void distribute(std::size_t part) {
    std::vector<std::size_t> cursors = cursors_[part];
    const std::size_t* const first_edge = first_edge_.data();
    Node* const neighbours = neighbours_;
    std::uint16_t* const places = places_.data();
    const unsigned shift = shift_;
    for (const auto [x, y] : edges_of_part(part)) {
      const std::size_t next = cursors[y >> shift]++;
      neighbours[first_edge[y >> shift] + next] = x;
      places[next] = static_cast<std::uint16_t>(y & ((1U << shift) - 1));
    }
  }

  void arrange(std::size_t bucket, Scratch& scratch) {
    const std::size_t first = bucket << shift_;
    const std::size_t size = std::min(bucket_size(), offsets_.size() - 1 - first);
    const std::size_t begin = first_edge_[bucket];
    const std::size_t end = first_edge_[bucket + 1];
    const auto places = std::span(places_).first(first_lower_[bucket + 1]).subspan(first_lower_[bucket]);
    Node* const neighbours = neighbours_;
    const Pair* const edges = edges_.data();
    grow(scratch.sources, places.size());
    std::copy_n(neighbours + begin + first_lower_[bucket], places.size(), scratch.sources.data());
    scratch.lower.assign(size, 0);
    scratch.cursors.assign(size, 0);
    std::uint64_t* const lower = scratch.lower.data();      // a node's lower neighbours; then those of all up to it
    std::uint64_t* const cursors = scratch.cursors.data();  // where its own edges end; then where its list begins
    for (const std::uint16_t place : places) ++lower[place];
    for (std::size_t i = begin; i < end; ++i) cursors[edges[i].source - first] = i + 1;
    std::uint64_t lower_so_far = first_lower_[bucket];
    std::uint64_t higher_so_far = begin;
    for (std::size_t place = 0; place < size; ++place) {
      const std::uint64_t edges_end = std::exchange(cursors[place], lower_so_far + higher_so_far);
      higher_so_far = std::max(higher_so_far, edges_end);
      lower[place] = lower_so_far += lower[place];
      offsets_[first + place + 1] = lower_so_far + higher_so_far;
    }
    const Node* source = scratch.sources.data();
    for (const std::uint16_t place : places) neighbours[cursors[place]++] = *source++;
    for (std::size_t i = begin; i < end; ++i) neighbours[i + lower[edges[i].source - first]] = edges[i].target;
  }

  std::span<const Pair> edges_;
  std::span<std::uint64_t> offsets_;
  Node* neighbours_;
  unsigned shift_;
  std::size_t buckets_;
  std::vector<std::vector<std::size_t>> cursors_;  // for each part and bucket
  std::vector<std::size_t> first_edge_, first_lower_;
  Buffer<std::uint16_t> places_;
};

}  // namespace kith::detail
