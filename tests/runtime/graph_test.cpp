#include <kith/detail/overlap.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/runtime/edge_list.hpp>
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

OwnedGraph skewed_graph(Node nodes, std::size_t count) { return {nodes, EdgeList(skewed_pairs(nodes, count), {})}; }

std::map<Node, double> entries_of(Terms row) {
  std::map<Node, double> entries;
  for (std::size_t i = 0; i < row.nodes.size(); ++i) CHECK(entries.emplace(row.nodes[i], row.values[i]).second);
  return entries;
}

}  // namespace

TEST_CASE("pairs in any order give sorted edges and sorted lists, in any number of buckets and on any threads") {
  for (const std::array<Node, 2> size : {std::array{1U, 3U}, {40, 3000}, {1024, 70'000}, {70'001, 220'000}}) {
    const Node nodes = size[0];
    CAPTURE(nodes);
    const Pairs pairs = skewed_pairs(nodes, size[1]);
    Pairs ends;
    for (const auto [x, y] : pairs) {
      if (x != y) ends.insert(ends.end(), {{x, y}, {y, x}});
    }
    std::sort(ends.begin(), ends.end());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    for (const unsigned threads : {1, 3}) {
      const EdgeList edges(pairs, {.threads = threads});
      const OwnedGraph graph = graph_of(nodes, edges, {.threads = threads});
      Pairs listed;
      for (Node x = 0; x < nodes; ++x) {
        for (const Node y : graph.view().neighbours(x)) listed.push_back({x, y});
      }
      CHECK((listed == ends));
    }
  }
}

TEST_CASE("a matrix that is listed in order gives the same edges and counts as its rows shuffled") {
  Random random(1);
  for (unsigned trial = 0; trial < 400; ++trial) {
    CAPTURE(trial);
    const Node nodes = trial < 8 ? 300 : 2 + random.below(6U);
    const bool is_triangle = trial % 4 == 3;
    Pairs rows;
    for (const auto [x, y] : skewed_pairs(nodes, trial < 8 ? 2000 : random.below(20U))) {
      rows.push_back({std::max(x, y), std::min(x, y)});
      if (!is_triangle) rows.push_back(ordered({x, y}));
    }
    // Some are symmetric but for an entry or two.
    for (unsigned stray = 0; stray < trial % 3 && !rows.empty(); ++stray)
      rows[random.below(rows.size())] = {random.below(nodes), random.below(nodes)};
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    for (Pair& row : std::span(rows).first(trial % 4 == 1 ? rows.size() : 0)) row = {row.target, row.source};
    const auto merged = [&] {
      Dropped dropped;
      const EdgeList edges(PairList{{}, rows}, {}, &dropped, Repeats::counted);
      return std::tuple(concatenated(edges, {}), Buffer<double>(edges.weights()), dropped.loops, dropped.repeats,
                        dropped.reversed);
    };
    const auto in_order = merged();
    random.shuffle(rows);
    REQUIRE((merged() == in_order));
  }
}

TEST_CASE("an edge list merges its rows, and its times follow the edges through a selection") {
  Dropped dropped;
  const EdgeList edges(PairList{{.times = {5, 4, 3, 2, 1}}, {{7, 2}, {1, 1}, {0, 9}, {2, 7}, {9, 2}}}, {}, &dropped);
  CHECK(describe(dropped) == "; dropped 1 loop and 1 repeated or reversed edge");
  CHECK(std::ranges::equal(edges, Pairs{{0, 9}, {2, 7}, {2, 9}}));
  CHECK(edges.times() == Buffer<double>{3, 2, 1});
  const EdgeList selected = edges.select([](std::size_t edge) { return edge != 0; });
  CHECK(std::ranges::equal(selected, Pairs{{2, 7}, {2, 9}}));
  CHECK(selected.last_times() == Buffer<double>{5, 1});
  const EdgeList part = edges.among(std::vector<Node>{2, 7, 9}, 10);
  CHECK(std::ranges::equal(part, Pairs{{0, 1}, {0, 2}}));
  CHECK(part.times() == Buffer<double>{2, 1});
  CHECK(part.weights() == Buffer<double>{2, 1});
  CHECK(edges.contains({9, 0}));
  CHECK_FALSE(edges.contains({0, 2}));
}

TEST_CASE("common neighbours come in order at every vector width, for lists of any two lengths") {
  const OwnedGraph owned = skewed_graph(600, 9000);
  const Graph graph = owned.view();
  for (const unsigned bits : test::vector_widths()) {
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
  for (const unsigned bits : test::vector_widths()) {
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
