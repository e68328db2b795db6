#include <kith/detail/triangles.hpp>
#include <kith/runtime/components.hpp>
#include <kith/runtime/statistics.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

namespace kith {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

struct Distances {
  double sum = 0;
  double pairs = 0;
  Node longest = 0;
  Node far_end = 0;  // of a longest path

  void add(const Distances& other) {
    sum += other.sum;
    pairs += other.pairs;
    if (other.longest <= longest) return;
    longest = other.longest;
    far_end = other.far_end;
  }
};

// Breadth-first search from 64 sources at once, one bit each (Then et al. 2014).
class BreadthFirst {
 public:
  explicit BreadthFirst(Graph graph) : graph_(graph), bits_(graph.nodes()) {}

  Distances from(std::span<const Node> sources) {
    std::fill(bits_.begin(), bits_.end(), Bits{0, 0});
    frontier_.clear();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      bits_[sources[i]].seen = std::uint64_t{1} << i;
      frontier_.emplace_back(sources[i], std::uint64_t{1} << i);
    }
    Distances found;
    for (Node distance = 1; advance(); ++distance) {
      std::uint64_t pairs = 0;
      for (const auto& [x, arrived] : frontier_) pairs += static_cast<unsigned>(std::popcount(arrived));
      found.add({static_cast<double>(pairs) * distance, static_cast<double>(pairs), distance, frontier_[0].first});
    }
    return found;
  }

 private:
  struct Bits {
    std::uint64_t seen, arriving;
  };

  bool advance() {
    grow(reached_, bits_.size() + 1);
    std::size_t count = 0;
    for (const auto& [x, arrived] : frontier_) {
      for (const Node y : graph_.neighbours(x)) {
        Bits& bits = bits_[y];
        const std::uint64_t fresh = arrived & ~bits.seen;
        reached_[count] = y;
        count += static_cast<std::size_t>(fresh != 0) & static_cast<std::size_t>(bits.arriving == 0);
        bits = {bits.seen | fresh, bits.arriving | fresh};
      }
    }
    frontier_.clear();
    for (const Node y : std::span(reached_).first(count))
      frontier_.emplace_back(y, std::exchange(bits_[y].arriving, 0));
    return count > 0;
  }

  Graph graph_;
  Buffer<Bits> bits_;
  std::vector<std::pair<Node, std::uint64_t>> frontier_;
  Buffer<Node> reached_;
};

Distances measure_distances(Graph graph, bool exact, const Resources& resources) {
  constexpr std::size_t sample = 512;
  std::vector<Node> sources;
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (graph.degree(x) > 0) sources.push_back(x);
  }
  if (!exact) {
    Random(1).shuffle(sources);
    sources.resize(std::min(sources.size(), sample));
  }
  std::vector<Distances> batches((sources.size() + 63) / 64);
  std::vector<std::optional<BreadthFirst>> searches(resources.threads);
  parallel_pieces(resources, sources.size(), 64, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    if (!searches[worker]) searches[worker].emplace(graph);
    batches[begin / 64] = searches[worker]->from(std::span(sources).subspan(begin, end - begin));
  });
  Distances all;
  std::vector<Node> far_ends;
  for (const Distances& batch : batches) {
    all.add(batch);
    far_ends.push_back(batch.far_end);
  }
  if (exact || far_ends.empty()) return all;
  // A second search from the far ends nearly always finds the diameter itself.
  std::sort(far_ends.begin(), far_ends.end());
  far_ends.erase(std::unique(far_ends.begin(), far_ends.end()), far_ends.end());
  all.longest = std::max(all.longest, BreadthFirst(graph).from(far_ends).longest);
  return all;
}

double mean_clustering(Graph graph, const Resources& resources) {
  const std::vector<std::uint64_t> triangles = count_triangles(graph, resources);
  double sum = 0;
  for (Node x = 0; x < graph.nodes(); ++x) {
    const double k = graph.degree(x);
    if (k >= 2) sum += 2 * static_cast<double>(triangles[x]) / (k * (k - 1));
  }
  return sum / graph.nodes();
}

// Pearson's correlation of the degrees at the two ends of an edge, whose mean is `mean`.
double assortativity(Graph graph, double mean) {
  double covariance = 0;
  double variance = 0;
  for (Node x = 0; x < graph.nodes(); ++x) {
    const double own = graph.degree(x) - mean;
    for (const Node y : graph.neighbours(x)) covariance += own * (graph.degree(y) - mean);
    variance += graph.degree(x) * own * own;
  }
  return variance > 0 ? covariance / variance : none;
}

}  // namespace

Statistics statistics_of(Graph graph, const Resources& resources) {
  Statistics found{};
  found.nodes = found.components = graph.nodes();
  found.edges = graph.edges();
  Components components(graph.nodes());
  double squares = 0;
  for (Node x = 0; x < graph.nodes(); ++x) {
    found.max_degree = std::max(found.max_degree, graph.degree(x));
    squares += static_cast<double>(graph.degree(x)) * graph.degree(x);
    for (const Node y : graph.neighbours(x)) found.components -= static_cast<Node>(y < x && components.join({x, y}));
  }
  const auto ends = static_cast<double>(2 * graph.edges());
  found.mean_degree = ends / graph.nodes();
  found.heterogeneity = ends > 0 ? squares * graph.nodes() / (ends * ends) : none;
  found.assortativity = ends > 0 ? assortativity(graph, squares / ends) : none;
  found.clustering = mean_clustering(graph, resources);

  constexpr double most_steps = 5e9;
  found.exact_distances = graph.nodes() * ends <= most_steps;
  const Distances distances = measure_distances(graph, found.exact_distances, resources);
  found.diameter = distances.longest;
  found.mean_distance = distances.pairs > 0 ? distances.sum / distances.pairs : none;
  found.reciprocity = none;
  return found;
}

Statistics statistics_of(const Network& network, const Resources& resources) {
  const Node nodes = network.nodes->distinct();
  if (!network.nodes->directed()) return statistics_of(OwnedGraph(nodes, network.edges).view(), resources);
  Statistics found = statistics_of(OwnedGraph(nodes, without_direction(network, resources).edges).view(), resources);
  const auto arcs = static_cast<double>(network.edges.size());
  found.reciprocity = 2 * (arcs - static_cast<double>(found.edges)) / arcs;
  found.edges = network.edges.size();
  return found;
}

}  // namespace kith
