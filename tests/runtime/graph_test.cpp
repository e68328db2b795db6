#include <kith/detail/overlap.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/runtime/graph.hpp>
#include <kith/sdk/random.hpp>

#include <map>

#include "support/networks.hpp"

using namespace kith;

namespace {

// With hubs among the low nodes, and with loops and repeats.
Pairs skewed_pairs(Node nodes, std::size_t count) {
  Random random(nodes);
  Pairs pairs;
  while (pairs.size() < count)
    pairs.push_back({random.below(nodes), random.below(1 + random.below(1 + random.below(nodes)))});
  return pairs;
}

OwnedGraph skewed_graph(Node nodes, std::size_t count) {
  Pairs pairs = skewed_pairs(nodes, count);
  simplify(pairs, nodes, {});
  return {nodes, pairs};
}

std::map<Node, double> entries_of(Terms row) {
  std::map<Node, double> entries;
  for (std::size_t i = 0; i < row.nodes.size(); ++i) CHECK(entries.emplace(row.nodes[i], row.values[i]).second);
  return entries;
}

}  // namespace

TEST_CASE("pairs in any order give sorted edges and sorted lists, in any number of buckets and on any threads") {
  for (const Pair size : {Pair{1, 3}, Pair{40, 3000}, Pair{1024, 70'000}, Pair{70'001, 220'000}}) {
    const Node nodes = size.source;
    CAPTURE(nodes);
    const Pairs pairs = skewed_pairs(nodes, size.target);
    Pairs ends;
    for (const auto [x, y] : pairs) {
      if (x != y) ends.insert(ends.end(), {{x, y}, {y, x}});
    }
    std::sort(ends.begin(), ends.end());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    for (const unsigned threads : {1, 3}) {
      Edges edges = pairs;
      simplify(edges, nodes, {.threads = threads});
      const OwnedGraph graph = graph_of(nodes, edges, {.threads = threads});
      Pairs listed;
      for (Node x = 0; x < nodes; ++x) {
        for (const Node y : graph.view().neighbours(x)) listed.push_back({x, y});
      }
      CHECK((listed == ends));
    }
  }
}

TEST_CASE("common neighbours come in order at every vector width, for lists of any two lengths") {
  const OwnedGraph owned = skewed_graph(600, 9000);
  const Graph graph = owned.view();
  for (const unsigned bits : {128U, available_vector_bits()}) {
    std::size_t wrong = 0;
    for (Node x = 0; x < 600; x += 1 + x / 8) {
      for (Node y = 0; y < 600; y += 1 + y / 16) {
        std::vector<Node> expected;
        std::vector<Node> found;
        std::ranges::set_intersection(graph.neighbours(x), graph.neighbours(y), std::back_inserter(expected));
        for_common_neighbours(graph, x, y, bits, [&](Node z) { found.push_back(z); });
        wrong += found == expected ? 0 : 1;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a sparse product has the bits of plain sums, for short and wide rows in one batch") {
  const OwnedGraph owned = skewed_graph(3000, 12'000);
  const Graph graph = owned.view();
  std::vector<double> through;
  for (Node z = 0; z < graph.nodes(); ++z) through.push_back(1.0 / (3 + z % 11));
  std::vector<Terms> rows;
  for (Node lane = 0; lane < lanes; ++lane)
    rows.push_back({graph.neighbours(lane % 4 * lane * 60), nullptr, 3000 - 190 * lane});
  for (const unsigned bits : {128U, available_vector_bits()}) {
    SparseProduct product(graph, bits);
    RowList first(bits);
    RowList second(bits);
    product.start(rows, {});
    product.finish(first);
    product.start(rows, {.through = through.data(), .coefficient = 0.3, .plus = &first});
    product.finish(second);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::map<Node, double> paths;
      std::map<Node, double> weighted;
      for (const Node z : rows[lane].nodes) {
        for (const Node y : graph.neighbours(z).first(Graph::count_below(graph.neighbours(z), rows[lane].limit))) {
          ++paths[y];
          weighted[y] += through[z];
        }
      }
      for (auto& [y, sum] : weighted) sum = paths[y] + 0.3 * sum;
      CHECK(entries_of(first.terms(lane)) == paths);
      CHECK(entries_of(second.terms(lane)) == weighted);
    }
  }
}
