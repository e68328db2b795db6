#include <kith/plugin.hpp>
#include <kith/runtime/predictor.hpp>

#include <limits>

#include "support/networks.hpp"
#include "support/oracles.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// Both signs, every magnitude, exact ties, and near ties on either side of the tolerance.
double awkward_score(std::uint64_t seed, unsigned style) {
  Random random(seed);
  const double sign = style % 2 == 0 || random.below(3U) > 0 ? 1 : -1;
  const double jitter = 1 + (random.uniform() - 0.5) * (random.below(2U) == 0 ? 0 : 6e-12);
  switch (random.below(8U) == 0 ? 4 : style / 2 % 4) {
    case 0:
      return sign * random.below(12U) * jitter;
    case 1:
      return sign * std::ldexp(1 + random.uniform(), random.below(2090) - 1070);
    case 2:
      return sign * (0.5 + 1e-9 * random.below(200U)) * jitter;
    case 3:
      return sign * random.uniform();
    default:
      using Limits = std::numeric_limits<double>;
      return sign * std::array{0.0, -0.0, Limits::denorm_min(), style < 8 ? 0 : Limits::max()}.at(random.below(4U));
  }
}

// Delivers those scores as dense tiles.
class AwkwardTiles {
 public:
  static constexpr About about{.name = "awkward", .summary = "any finite scores"};
  static constexpr std::array parameters{integer("style", 0, "which mix")};

  AwkwardTiles(Host /*host*/, Graph /*graph*/, Sweep sweep) : style_(sweep[0].whole("style")) {}

  void score_pairs(NoScratch& /*scratch*/, std::span<const Pair> pairs, PairScores scores) const {
    for (std::size_t i = 0; i < pairs.size(); ++i) scores(0, i) = score(pairs[i]);
  }
  void score_rows(NoScratch& /*scratch*/, const Rows& rows) const {
    std::vector<Node> targets;
    std::vector<double> scores;
    for (Node y = 0; y <= rows.sources().back(); ++y) {
      targets.push_back(y);
      for (const Node x : rows.sources()) scores.push_back(x == y ? unset : score({x, y}));
    }
    rows.open_tile(0, targets);
    rows.put(0, scores.data());
  }

 private:
  double score(Pair pair) const { return awkward_score(ordered(pair).source * 1000 + ordered(pair).target, style_); }

  unsigned style_;
};

std::string refusal_to_rank(std::string_view spec, unsigned threads = 2) {
  const Split split = holdout_split(random_network(4, 150), 0.02, false, 1);
  return error_of([&] { ranking_of(spec, split, {.threads = threads}); });
}

}  // namespace

TEST_CASE("any finite scores rank as a direct comparison says, as lists and as tiles") {
  Catalogue own;
  own.add(library_of<AwkwardTiles>());
  for (unsigned style = 0; style < 16; ++style) {
    for (const double share : {0.01, 0.6}) {
      CAPTURE(style);
      const Split split = holdout_split(random_network(style, 200), share, false, 1);
      const Values values{1.0 * style};
      const PreparedIndex index(own.find("awkward"), *split.nodes, split.train.view(), {&values, 1}, {}, 1);
      const Buffer<double> positives = score(index, split.test, {});
      const Buffer<double> negatives = score(index, non_edges(*split.nodes, split.train.view(), split.test), {});
      const std::string expected =
          counts_of(naive_ranking({positives.begin(), positives.end()}, {negatives.begin(), negatives.end()}));
      for (const unsigned bits : vector_widths()) {
        CAPTURE(bits);
        const PreparedIndex at_width(own.find("awkward"), *split.nodes, split.train.view(), {&values, 1},
                                     {.vector_bits = bits}, 1);
        CHECK(counts_of(rank_scores(positives, negatives, bits)) == expected);
        CHECK(counts_of(rank(at_width, split, {})[0]) == expected);
      }
    }
  }
}

TEST_CASE("the order of summing breaks no tie") {
  const double summed = 1.0 / 2 + 1.0 / 3 + 1.0 / 6;
  REQUIRE(summed != 1.0);
  CHECK(counts_of(rank_scores(std::vector{1.0, summed}, std::vector{summed, 1.0, 1 + 1e-11, 1 - 1e-11}, 128)) ==
        "2 against 4: 2/1/2");
}

TEST_CASE("a score that is not finite is an error, and the same one on any threads") {
  CHECK(refusal_to_rank("moody mood=nan") == Has{"as NaN"});
  CHECK(refusal_to_rank("moody mood=infinite") == Has{"as infinite"});
  CHECK(refusal_to_rank("unruly fault=nan_tile") == Has{"as NaN"});
  CHECK(refusal_to_rank("unruly fault=nan_tile", 1) == refusal_to_rank("unruly fault=nan_tile", 3));
}

TEST_CASE("rows that break the rules are an error") {
  CHECK(refusal_to_rank("unruly fault=twice") == Has{"delivers some pairs twice"});
  CHECK(refusal_to_rank("unruly fault=stray") == Has{"do not exist"});
  CHECK(refusal_to_rank("unruly fault=unscored") == Has{"does not score it"});
  CHECK(refusal_to_rank("unruly fault=twin") == Has{"a stand-in that cannot be one"});
}

TEST_CASE("twins rank as the pairs that they stand for, with test edges among them and past the limit of a stand-in") {
  Pairs links{{0, 1}, {1, 2}, {2, 3}, {0, 2}, {3, 4}};
  for (Node leaf = 5; leaf < 1100; ++leaf) links.push_back({leaf < 1050 ? 0U : leaf % 2 + 2, leaf});
  for (Node shared = 1100; shared < 1110; ++shared) links.insert(links.end(), {{1, shared}, {4, shared}});
  const Network network = kith::network_from(1112, links);
  const EdgeList test{{0, 1100}, {0, 1101}, {1, 7},       {5, 6},      {5, 1049},
                      {6, 1050}, {9, 1052}, {1100, 1109}, {1105, 1111}};
  const Split split{network.nodes, OwnedGraph(1112, network.edges), test};
  Split listed = split;
  listed.negatives = EdgeList(non_edges(*split.nodes, split.train.view(), split.test), {});
  for (const char* const spec : {"hem k=3", "srw t=2"}) {
    CAPTURE(spec);
    CHECK(Predictor(network, spec).index().stand_ins().size() > 1000);
    const std::string expected = counts_of(ranking_of(spec, listed));
    CHECK(counts_of(ranking_of(spec, split)) == expected);
    CHECK(counts_of(ranking_of(spec, split, {.threads = 1, .vector_bits = 128})) == expected);
  }
}

TEST_CASE("with nothing to rank there is a reason, and no value") {
  CHECK(error_of([] { ranking_of("cn", split_from("a-b b-c", "a-c")); }) == Has{"no non-edge"});
  CHECK(error_of([] { ranking_of("cn", split_from("a-b b-c", "")); }) == Has{"no test edge"});
}

TEST_CASE("cancellation stops a ranking") {
  const std::atomic<bool> cancel = true;
  CHECK(error_of([&] { ranking_of("hem", split_from("a-b b-c c-d", "a-c"), {.cancel = &cancel}); }) == "interrupted");
}
