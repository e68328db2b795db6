// A node of degree k is the middle of k² paths of two steps. Yet what hubs add to a pair depends only on which of them
// each end is linked to. So nodes with the same links to the hubs are a class, a pair that shares nothing but hubs is a
// far pair of two classes (see kith_reach), and no row need walk through a hub.
#pragma once

#include <kith/detail/costs.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace kith {

class Hubs {
 public:
  struct Link {
    unsigned node_class;
    double weight;
  };

  // The nodes at one end of the paths.
  struct End {
    Graph of_middles;                     // lists them
    std::optional<Graph> strengths = {};  // if given, the nodes of a class also have one strength in it
  };

  Hubs() = default;
  // The middles of the most paths, as many as save the most work; often none.
  explicit Hubs(End either) : Hubs({either, either}, 1) {}
  // For paths that run one way. The two ends share their classes, but a node has one at each.
  Hubs(End first, End last) : Hubs({first, last}, 2) {}

  bool any() const { return !hubs_.empty(); }
  std::span<const Node> nodes() const { return hubs_; }
  bool contains(Node z) const { return any() && !(rank_of(z) < rank_of(hubs_.back())); }
  // Its bit in `around`.
  std::uint64_t bit_of(Node hub) const { return std::uint64_t{1} << (std::ranges::find(hubs_, hub) - hubs_.begin()); }

  // Class 0 is linked to no hub.
  unsigned class_count() const { return static_cast<unsigned>(around_.size()); }
  std::span<const std::uint32_t> classes(unsigned end = 0) const {
    return any() ? std::span(class_of_).subspan(place_of(0, end), nodes_) : std::span<const std::uint32_t>();
  }
  unsigned class_of(Node x, unsigned end = 0) const { return any() ? class_of_[place_of(x, end)] : 0; }
  // A bit for each of `nodes` that the class is linked to.
  std::uint64_t around(unsigned node_class) const { return around_[node_class]; }
  double strength(unsigned node_class) const { return strengths_[node_class]; }
  std::span<const Link> links_of(std::size_t hub) const { return links_[hub]; }

 private:
  static constexpr std::size_t most = 64;

  Hubs(const std::array<End, 2>& ends, unsigned distinct)
      : ends_(ends), distinct_ends_(distinct), nodes_(ends[0].of_middles.nodes()) {
    find_candidates();
    if (hubs_.empty()) return;
    hubs_.resize(split_classes());
    if (hubs_.empty()) return;
    split_classes();
    number_classes();
  }

  std::size_t place_of(Node x, unsigned end) const { return std::size_t{end} * nodes_ + x; }
  std::uint64_t paths_through(Node z) const {
    return std::uint64_t{ends_[0].of_middles.degree(z)} * ends_[1].of_middles.degree(z);
  }
  std::pair<std::uint64_t, Node> rank_of(Node z) const { return {paths_through(z), z}; }
  double strength_of(Node x, unsigned end) const {
    return ends_[end].strengths ? ends_[end].strengths->strength(x) : 0;
  }

  void find_candidates() {
    std::uint64_t all = 0, greatest = 0;
    for (Node z = 0; z < nodes_; ++z) {
      all += paths_through(z);
      greatest = std::max(greatest, paths_through(z));
    }
    paths_ = static_cast<double>(all);
    if (greatest <= all / 1024) return;
    for (Node z = 0; z < nodes_; ++z) {
      if (paths_through(z) > all / 1024) hubs_.push_back(z);
    }
    std::ranges::sort(hubs_, [this](Node a, Node b) { return rank_of(b) < rank_of(a); });
    hubs_.resize(std::min(hubs_.size(), most));
    double left = paths_;
    for (const Node hub : hubs_) left -= static_cast<double>(paths_through(hub));
    if (costs::paths_beside_hubs(left, nodes_, 2) >= paths_) hubs_.clear();
  }

  // Hub by hub, until there are too many classes. Returns after how many hubs the work was least.
  std::size_t split_classes() {
    class_of_.assign(place_of(0, distinct_ends_), 0);
    std::vector<std::size_t> sizes{class_of_.size() + 1};
    std::size_t classes = 1;
    std::size_t best = 0;
    double left = paths_;
    double least_work = paths_;
    for (std::size_t hub = 0; hub < hubs_.size(); ++hub) {
      std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> parts;
      for (unsigned end = 0; end < distinct_ends_; ++end) {
        const Graph graph = ends_[end].of_middles;
        const std::span<const Node> linked = graph.neighbours(hubs_[hub]);
        for (std::size_t i = 0; i < linked.size(); ++i) {
          std::uint32_t& own = class_of_[place_of(linked[i], end)];
          const double strength = own == 0 ? strength_of(linked[i], end) : 0;
          const auto [part, is_new] = parts.try_emplace({own, graph.weight(hubs_[hub], i), strength}, sizes.size());
          if (parts.size() > costs::most_hub_classes) return best;
          if (is_new) sizes.push_back(0), ++classes;
          classes -= --sizes[own] == 0 ? 1 : 0;
          ++sizes[own = part->second];
        }
      }
      if (classes > costs::most_hub_classes) break;
      left -= static_cast<double>(paths_through(hubs_[hub]));
      const double work = costs::paths_beside_hubs(left, nodes_, static_cast<double>(classes));
      if (work < least_work) least_work = work, best = hub + 1;
    }
    return best;
  }

  void number_classes() {
    std::vector<std::uint32_t> numbers(std::ranges::max(class_of_) + 1);
    around_ = {0};
    strengths_ = {0};
    links_.resize(hubs_.size());
    for (unsigned end = 0; end < distinct_ends_; ++end) {
      for (Node x = 0; x < nodes_; ++x) {
        std::uint32_t& own = class_of_[place_of(x, end)];
        if (own != 0 && numbers[own] == 0) {
          numbers[own] = class_count();
          around_.push_back(0);
          strengths_.push_back(strength_of(x, end));
        }
        own = numbers[own];
      }
      for (std::size_t hub = 0; hub < hubs_.size(); ++hub) note_links(hub, end);
    }
  }

  void note_links(std::size_t hub, unsigned end) {
    const Graph graph = ends_[end].of_middles;
    const std::uint64_t bit = std::uint64_t{1} << hub;
    for (std::size_t i = 0; i < graph.degree(hubs_[hub]); ++i) {
      const unsigned node_class = class_of(graph.neighbours(hubs_[hub])[i], end);
      if ((around_[node_class] & bit) == 0) links_[hub].push_back({node_class, graph.weight(hubs_[hub], i)});
      around_[node_class] |= bit;
    }
  }

  std::array<End, 2> ends_;
  unsigned distinct_ends_ = 1;
  Node nodes_ = 0;
  double paths_ = 0;
  std::vector<Node> hubs_;  // the greatest first
  Buffer<std::uint32_t> class_of_;
  std::vector<std::uint64_t> around_;
  std::vector<double> strengths_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace kith
