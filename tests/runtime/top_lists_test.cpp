#include <kith/runtime.hpp>
#include <kith/sdk/random.hpp>

#include <numeric>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

using ScoreOfDraw = double (*)(Random&);

void check_each_list(const Network& network, ScoreOfDraw of_draw, std::size_t count, unsigned bits) {
  const auto score = [of_draw](Graph graph, Node x, Node y) {
    Random random(std::uint64_t{std::min(x, y)} * graph.nodes() + std::max(x, y));
    return of_draw(random);
  };
  Setup setup;
  setup.resources.vector_bits = bits;
  setup.plugins.add_index({"drawn", score});
  const Predictor predictor(network, "drawn", setup);
  const Graph graph = predictor.index().graph();
  std::vector<Node> asked(12);
  std::iota(asked.begin(), asked.end(), 0);
  Node x = 0;
  predictor.top_for_each(asked, count, [&](std::span<const Prediction> list) {
    std::vector<Prediction> expected;
    for (Node y = 0; y < graph.nodes(); ++y) {
      if (y != x && !graph.linked(x, y)) expected.push_back({{x, y}, score(graph, x, y)});
    }
    std::ranges::sort(expected, ranks_before);
    CHECK(std::ranges::equal(list, std::span(expected).first(count), {}, &Prediction::pair, &Prediction::pair));
    ++x;
  });
  CHECK(x == asked.size());
}

}  // namespace

TEST_CASE("a node's best are those of a full sort, among scores that tie, differ in their low bits or are negative") {
  const std::array<ScoreOfDraw, 5> kinds{
      [](Random& random) { return 1.0 + random.below(3U); },
      [](Random& random) { return 1 + 1e-10 * random.below(40U); },
      [](Random& random) { return -1 - 1e-10 * random.below(40U); },
      [](Random& random) { return random.below(2000U) - 1980.5; },
      [](Random& random) { return std::ldexp(1, static_cast<int>(random.below(2000U)) - 1000); }};
  for (const char* const model : {"ba nodes=60 links=2", "ba nodes=150 links=2", "ba nodes=700 links=4"}) {
    const Network network = generate(model);
    for (const ScoreOfDraw kind : kinds) {
      for (const unsigned bits : vector_widths()) {
        for (const std::size_t count : {1, 10, 32}) check_each_list(network, kind, count, bits);
      }
    }
  }
}
