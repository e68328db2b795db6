// A node of degree k is the middle of k² paths of two steps. Yet what hubs add to a pair depends only on which of them
// each end is linked to. So nodes with the same links to the hubs are a class, a pair that shares nothing but hubs is a
// far pair of two classes (see kith_reach), and no row need walk through a hub.
#pragma once

#include <kith/detail/costs.hpp>
#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <cmath>
#include <map>
#include <vector>

namespace kith {

class Hubs {
 public:
  struct Link {
    unsigned node_class;
    double weight;
  };

  Hubs() = default;
  // The nodes of highest degree, as many as save the most work; often none. With `ends`, the nodes of a class also have
  // one strength in that graph.
  explicit Hubs(Graph graph, const Graph* ends = nullptr) : graph_(graph) {
    find_candidates();
    if (hubs_.empty()) return;
    hubs_.resize(split_classes(ends));
    if (hubs_.empty()) return;
    split_classes(ends);
    number_classes(ends);
  }

  bool any() const { return !hubs_.empty(); }
  std::span<const Node> nodes() const { return hubs_; }
  bool contains(Node z) const { return any() && !(rank_of(z) < rank_of(hubs_.back())); }
  // Its bit in `around`.
  std::uint64_t bit_of(Node hub) const { return std::uint64_t{1} << (std::ranges::find(hubs_, hub) - hubs_.begin()); }

  // Class 0 is linked to no hub.
  unsigned class_count() const { return static_cast<unsigned>(around_.size()); }
  std::span<const std::uint32_t> classes() const { return {class_of_.data(), any() ? class_of_.size() : 0}; }
  unsigned class_of(Node x) const { return any() ? class_of_[x] : 0; }
  // A bit for each of `nodes` that the class is linked to.
  std::uint64_t around(unsigned node_class) const { return around_[node_class]; }
  double strength(unsigned node_class) const { return strengths_[node_class]; }
  std::span<const Link> links_of(std::size_t hub) const { return links_[hub]; }

 private:
  static constexpr std::size_t most = 64;

  Pair rank_of(Node z) const { return {graph_.degree(z), z}; }
  double paths_through(Node z) const { return 1.0 * graph_.degree(z) * graph_.degree(z); }

  void find_candidates() {
    for (Node z = 0; z < graph_.nodes(); ++z) paths_ += paths_through(z);
    const auto least = static_cast<Node>(std::sqrt(paths_ / 1024));
    for (Node z = 0; z < graph_.nodes(); ++z) {
      if (graph_.degree(z) > least) hubs_.push_back(z);
    }
    std::ranges::sort(hubs_, [this](Node a, Node b) { return rank_of(b) < rank_of(a); });
    hubs_.resize(std::min(hubs_.size(), most));
    double left = paths_;
    for (const Node hub : hubs_) left -= paths_through(hub);
    if (costs::paths_beside_hubs(left, graph_.nodes(), 2) >= paths_) hubs_.clear();
  }

  // Hub by hub, until there are too many classes. Returns after how many hubs the work was least.
  std::size_t split_classes(const Graph* ends) {
    class_of_.assign(graph_.nodes(), 0);
    std::vector<Node> sizes{graph_.nodes() + 1};
    std::size_t classes = 1;
    std::size_t best = 0;
    double left = paths_;
    double least_work = paths_;
    for (std::size_t hub = 0; hub < hubs_.size(); ++hub) {
      std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> parts;
      const std::span<const Node> linked = graph_.neighbours(hubs_[hub]);
      for (std::size_t i = 0; i < linked.size(); ++i) {
        std::uint32_t& own = class_of_[linked[i]];
        const double strength = ends != nullptr && own == 0 ? ends->strength(linked[i]) : 0;
        const auto [part, is_new] = parts.try_emplace({own, graph_.weight(hubs_[hub], i), strength}, sizes.size());
        if (parts.size() > costs::most_hub_classes) return best;
        if (is_new) sizes.push_back(0), ++classes;
        classes -= --sizes[own] == 0 ? 1 : 0;
        ++sizes[own = part->second];
      }
      if (classes > costs::most_hub_classes) break;
      left -= paths_through(hubs_[hub]);
      const double work = costs::paths_beside_hubs(left, graph_.nodes(), static_cast<double>(classes));
      if (work < least_work) least_work = work, best = hub + 1;
    }
    return best;
  }

  void number_classes(const Graph* ends) {
    std::vector<std::uint32_t> numbers(std::ranges::max(class_of_) + 1);
    around_ = {0};
    strengths_ = {0};
    for (Node x = 0; x < graph_.nodes(); ++x) {
      if (class_of_[x] != 0 && numbers[class_of_[x]] == 0) {
        numbers[class_of_[x]] = class_count();
        around_.push_back(0);
        strengths_.push_back(ends == nullptr ? 0 : ends->strength(x));
      }
      class_of_[x] = numbers[class_of_[x]];
    }
    for (const Node hub : hubs_) {
      const std::uint64_t bit = bit_of(hub);
      std::vector<Link>& links = links_.emplace_back();
      for (std::size_t i = 0; i < graph_.degree(hub); ++i) {
        const unsigned node_class = class_of_[graph_.neighbours(hub)[i]];
        if ((around_[node_class] & bit) == 0) links.push_back({node_class, graph_.weight(hub, i)});
        around_[node_class] |= bit;
      }
    }
  }

  Graph graph_;
  double paths_ = 0;
  std::vector<Node> hubs_;  // the greatest first
  Buffer<std::uint32_t> class_of_;
  std::vector<std::uint64_t> around_;
  std::vector<double> strengths_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace kith
