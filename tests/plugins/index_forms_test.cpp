// Seeded property tests: every form in which an index can be scored, against its formula on dense matrices.
#include <kith/runtime.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/networks.hpp"
#include "support/oracles.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// Each is a sweep, its points parted by commas.
const std::vector<std::string_view>& sweeps() {
  static const std::vector<std::string_view> all{
      "cn",
      "aa",
      "ra",
      "pa",
      "pairwise_cn",
      "plain_c",
      "reg, reg smoothing=0",
      "dfpa, dfpa smoothing=0",
      "lw, lw k=3, lw k=6",
      "hem alpha=0 k=4, hem, hem alpha=1 smoothing=0, hem alpha=0.25 k=3, hem k=8",
      "srw t=2, srw t=7, srw",
      "hin, hin t=4 aggregate=mean power=1",
      "dhin beta=0.1 t=5, dhin beta=0.9 t=5, dhin aggregate=own, dhin t=2 beta=0 power=2",
      "salton",
      "jaccard",
      "sorensen",
      "hpi",
      "hdi",
      "lhn1",
      "lnbcn",
      "lnbaa",
      "lnbra",
      "car",
      "cra",
      "ch length=3, ch",
      "ch3, ch3 length=3",
      "lp order=2, lp epsilon=0.5 order=5, lp epsilon=0.5 order=4, lp",
      "lpk k=1, lpk k=4",
      "l3",
      "lrw t=2, lrw t=6",
      "shi",
      "hhi t=4 power=0.3",
      "dchi t=5",
      "hchi",
      "katz beta=0.01, katz damping=0.9",
      "lo alpha=0.5, lo, lo alpha=0.1 degrees=0.5",
      "lhn2",
      "rwr c=0.3, rwr",
      "mfi",
      "act",
      "cosplus",
      "simrank c=0.5 iterations=1, simrank iterations=4",
      "rp3, rp3 source=0 target=1",
      "rp3 first=0.9 second=0.2 weight=1",
      "alike, alike steps=2, alike scaling=none steps=1",
      "alike steps=1 weight=1",
      "vectors, vectors similarity=cosine",
      "cn weight=1",
      "aa weight=-0.5 half_life=0.3",
      "ra half_life=0.2",
      "salton weight=2",
      "pa weight=0.5",
      "lp weight=1, lp weight=1 order=5 epsilon=0.5",
      "l3 weight=1 half_life=0.5",
      "srw weight=-1 t=4, srw weight=-1",
      "katz weight=1",
      "lo weight=1",
      "rwr weight=1 half_life=0.1",
      "act weight=0.5",
      "mfi half_life=0.5",
  };
  return all;
}

// Those from "hem" on have no directed form, and between them every other form.
const std::vector<std::string_view>& directed_sweeps() {
  static const std::vector<std::string_view> all{"reciprocal",
                                                 "cn",
                                                 "ra via=path",
                                                 "aa via=out",
                                                 "jaccard via=in",
                                                 "jaccard via=path",
                                                 "salton via=path weight=1",
                                                 "ra weight=1 half_life=0.4",
                                                 "lp order=2, lp epsilon=0.5 order=5",
                                                 "lw k=3 weight=1",
                                                 "lpk",
                                                 "l3",
                                                 "lo",
                                                 "pa",
                                                 "rp3 source=0 first=0.8",
                                                 "vectors",
                                                 "hem, hem k=3",
                                                 "dfpa",
                                                 "dhin",
                                                 "pairwise_cn",
                                                 "katz",
                                                 "alike"};
  return all;
}

struct Trial {
  Trial(std::string_view sweep, const Network& network, std::uint64_t seed)
      : split(holdout_split(network, 0.15, false, seed)) {
    for (const std::string_view text : words(sweep, ",")) {
      specs.push_back(parse_spec(catalogue(), Kind::index, text));
      points.push_back(specs.back().values);
    }
  }

  PreparedIndex prepare(std::span<const Values> some, const Resources& resources = {}) const {
    return {*specs[0].plugin, *split.nodes, split.train.view(), some, resources, 1};
  }

  Split split;
  std::vector<Spec> specs;
  std::vector<Values> points;
};

template <class Check>
void for_each_trial(std::uint64_t seeds, Check&& check) {
  for (const std::string_view sweep : sweeps()) {
    for (std::uint64_t seed = 1; seed <= (is_sanitized ? 2 : seeds); ++seed) {
      CAPTURE(sweep);
      CAPTURE(seed);
      check(Trial(
          sweep,
          with_random_data(random_network(seed, seed % 4 == 0 ? 150 : 60, seed % 5 == (is_sanitized ? 2 : 4)), seed),
          seed));
    }
  }
  for (const std::string_view sweep : directed_sweeps()) {
    for (std::uint64_t seed = 1; seed <= (is_sanitized ? 2 : 4); ++seed) {
      CAPTURE(sweep);
      CAPTURE(seed);
      check(Trial(sweep, with_random_data(random_network(seed, seed % 4 == 0 ? 100 : 50), seed, true), seed));
    }
  }
  for (const char* sweep : {"cn", "ra", "lnbra", "jaccard", "car", "ch", "cn weight=1", "aa via=out", "ra via=path",
                            "jaccard via=path", "cn via=path weight=1"}) {
    CAPTURE(sweep);
    const bool has_via = std::string_view(sweep).contains("via");
    if (!has_via) check(Trial(sweep, network_with_hubs(false), 1));
    if (has_via || sweep[0] == 'c') check(Trial(sweep, network_with_hubs(true), 1));
  }
  // Large enough for a factor to have a dense tail of two blocks, beside other components.
  Pairs filling{{0, 1}, {1, 2}, {196, 197}, {197, 198}};
  const Network dense = generate("ba nodes=190 links=14");
  for (const auto [x, y] : dense.edges) filling.push_back({x + 5, y + 5});
  for (const char* sweep : {"katz damping=0.9, katz", "lo alpha=0.5", "cosplus"}) {
    CAPTURE(sweep);
    check(Trial(sweep, kith::network_from(200, filling), 1));
  }
  // For counts of walks to outgrow 32 bits within a sum, with leaves that are twins.
  Pairs crowded = concatenated(generate("er nodes=60 probability=0.5").edges, {});
  for (Node leaf = 60; leaf < 72; ++leaf) crowded.push_back({59, leaf});
  check(Trial("hem k=6, hem k=7, hem k=8, hem k=9", kith::network_from(72, crowded), 1));
  // And for walks to stay sparse, on the nodes' own numbers.
  for (const char* sweep : {"hem, hem alpha=1", "lp order=2, lp", "l3", "dhin", "lp weight=1"}) {
    CAPTURE(sweep);
    check(Trial(sweep, with_random_data(generate("ws nodes=200 neighbours=4 rewire=0.2"), 1), 1));
  }
  check(Trial("lp weight=1", with_random_data(generate("ws nodes=200 neighbours=4 rewire=0.2"), 1, true), 1));
}

std::vector<double> of_point(const Buffer<double>& scores, std::size_t point, std::size_t count) {
  return {&scores[point * count], &scores[point * count] + count};
}

// Of the levels that fewer than `depth` non-edges beat.
std::string counts_within(const kith_ranking& ranking, std::uint64_t depth) {
  ExactRanking top{ranking.positives, ranking.negatives, {ranking.levels, ranking.levels + ranking.level_count}};
  std::erase_if(top.levels, [depth](const kith_level& level) { return level.above >= depth; });
  return counts_of(top);
}

bool agree(double a, double b) { return std::abs(a - b) <= 1e-9 * std::max(std::abs(a), std::abs(b)) + 1e-13; }

// Rows and pairs may round differently, so lists are compared by their scores.
void check_best(std::span<const Prediction> found, std::vector<Prediction> all, std::size_t count) {
  std::erase_if(all, [](const Prediction& it) { return it.score == no_score; });
  std::sort(all.begin(), all.end(), ranks_before);
  std::size_t listed = std::min(count, all.size());
  while (listed > 0 && all[listed - 1].score == 0) --listed;
  REQUIRE(found.size() == listed);
  bool sound = std::is_sorted(found.begin(), found.end(), ranks_before);
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto same = [&](const Prediction& it) { return it.pair == found[i].pair && agree(it.score, found[i].score); };
    sound = sound && agree(found[i].score, all[i].score) && std::any_of(all.begin(), all.end(), same) &&
            std::count_if(found.begin(), found.end(), same) == 1;
  }
  CHECK(sound);
}

}  // namespace

TEST_CASE("every bundled index has an oracle and a sweep here") {
  Catalogue bundled;
  CHECK(bundled.load_all().empty());
  CHECK(bundled.loaded().size() > 50);
  for (const Plugin* plugin : bundled.loaded()) {
    if (plugin->kind() != Kind::index || (plugin->descriptor().flags & KITH_STOCHASTIC) != 0) continue;
    CAPTURE(plugin->name());
    CHECK(has_oracle(plugin->name()));
    const auto is_its = [&](std::string_view sweep) { return words(sweep, " ,")[0] == plugin->name(); };
    CHECK((std::ranges::any_of(sweeps(), is_its) || std::ranges::any_of(directed_sweeps(), is_its)));
  }
}

TEST_CASE("pair scores follow the formula, from either end") {
  for_each_trial(4, [](const Trial& trial) {
    const PreparedIndex index = trial.prepare(trial.points);
    const Graph graph = index.graph();
    Pairs pairs = non_edges(*trial.split.nodes, graph);
    for (std::size_t i = 0; i < pairs.size(); i += 2) std::swap(pairs[i].source, pairs[i].target);
    const Buffer<double> scores = score(index, pairs, {});
    for (std::size_t point = 0; point < trial.points.size(); ++point) {
      const std::vector<double> expected = naive_scores(trial.specs[point], graph);
      std::size_t wrong = 0;
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        wrong += agree(scores[point * pairs.size() + i], expected[pairs[i].source * graph.nodes() + pairs[i].target])
                     ? 0
                     : 1;
      }
      CAPTURE(point);
      CHECK(wrong == 0);
    }
  });
}

TEST_CASE("a few pairs of a short walk, which are met from both ends, score as they do among all pairs") {
  for (const char* sweep : {"hem", "lp order=2, lp", "l3", "dhin", "srw t=2", "l3 weight=1", "lpk", "lpk weight=1"}) {
    CAPTURE(sweep);
    const bool directed = std::string_view(sweep).starts_with("lpk");
    const Trial trial(sweep, with_random_data(generate("ba nodes=400 links=5"), 1, directed), 1);
    const PreparedIndex index = trial.prepare(trial.points);
    const Pairs all = non_edges(*trial.split.nodes, trial.split.train.view());
    const Buffer<double> scores = score(index, all, {});
    std::vector<double> alone(trial.points.size());
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < all.size(); i += 37) {
      score_here(index, {&all[i], 1}, alone.data());
      for (std::size_t point = 0; point < alone.size(); ++point)
        wrong += agree(alone[point], scores[point * all.size() + i]) ? 0 : 1;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("streamed rows and classes rank as all the pairs' own scores do") {
  for_each_trial(10, [](const Trial& trial) {
    const Pairs negatives = non_edges(*trial.split.nodes, trial.split.train.view(), trial.split.test);
    const PreparedIndex index = trial.prepare(trial.points);
    const Buffer<double> positive_scores = score(index, trial.split.test, {});
    const Buffer<double> negative_scores = score(index, negatives, {});
    const std::vector<ExactRanking> rankings = rank(index, trial.split, {});
    for (std::size_t point = 0; point < trial.points.size(); ++point) {
      CAPTURE(point);
      CHECK(counts_of(rankings[point]) ==
            counts_of(naive_ranking(of_point(positive_scores, point, trial.split.test.size()),
                                    of_point(negative_scores, point, negatives.size()))));
    }
  });
}

TEST_CASE("each node's ranking is that of its own pairs' scores, as far down as it is wanted") {
  for_each_trial(5, [](Trial trial) {
    Split& split = trial.split;
    split.validation = split.test.select([](std::size_t edge) { return edge % 4 == 3; });
    split.test = split.test.select([](std::size_t edge) { return edge % 4 != 3; });
    const PreparedIndex index = trial.prepare(trial.points);
    const Pairs pairs = concatenated(split.test, non_edges(*split.nodes, split.train.view(), split.held_out()));
    const Buffer<double> scores = score(index, pairs, {});
    const std::vector<ExactRanking> exact = rank(index, split, {}, {.of_nodes = true});
    const std::vector<ExactRanking> tops = rank(index, split, {}, {.whole = false, .of_nodes = true, .depth = 3});
    for (std::size_t point = 0; point < trial.points.size(); ++point) {
      const std::vector<double> own = of_point(scores, point, pairs.size());
      const auto first_negative = own.begin() + static_cast<std::ptrdiff_t>(split.test.size());
      CHECK(counts_of(exact[point]) ==
            counts_of(naive_ranking({own.begin(), first_negative}, {first_negative, own.end()})));
      std::map<Node, std::array<std::vector<double>, 2>> by_node;
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (const Node x : {pairs[i].source, pairs[i].target})
          by_node[x].at(i < split.test.size() ? 0 : 1).push_back(own[i]);
      }
      std::erase_if(
          by_node, [&](const auto& node) { return node.first >= split.nodes->first_side() || node.second[0].empty(); });
      REQUIRE(exact[point].of_nodes.size() == by_node.size());
      std::size_t place = 0;
      std::size_t wrong = 0;
      for (const auto& [x, both] : by_node) {
        const ExactRanking expected = naive_ranking(both[0], both[1]);
        wrong += counts_within(exact[point].of_nodes[place], UINT64_MAX) == counts_of(expected) ? 0 : 1;
        wrong +=
            counts_within(tops[point].of_nodes[place], 3) == counts_within(exact[point].of_nodes[place], 3) ? 0 : 1;
        ++place;
      }
      CHECK(wrong == 0);
    }
  });
}

TEST_CASE("a point ranks alike alone, in a sweep, on any threads and vectors, and against listed negatives") {
  for_each_trial(4, [](const Trial& trial) {
    const std::vector<ExactRanking> together = rank(trial.prepare(trial.points, {.threads = 3}), trial.split, {});
    Split listed = trial.split;
    listed.negatives = EdgeList(non_edges(*listed.nodes, listed.train.view(), listed.test), {});
    for (std::size_t point = 0; point < trial.points.size(); ++point) {
      // A sweep has the widest vectors, so these are the narrower ones.
      for (unsigned bits = 128; bits == 128 || bits < available_vector_bits(); bits *= 2) {
        const PreparedIndex alone = trial.prepare({&trial.points[point], 1}, {.threads = 1, .vector_bits = bits});
        CHECK(counts_of(rank(alone, trial.split, {})[0]) == counts_of(together[point]));
        CHECK(counts_of(rank(alone, listed, {})[0]) == counts_of(together[point]));
      }
    }
  });
}

TEST_CASE("scores have the same bits at every vector width") {
  for_each_trial(4, [](const Trial& trial) {
    const Pairs pairs = non_edges(*trial.split.nodes, trial.split.train.view());
    const Buffer<double> narrow = score(trial.prepare(trial.points, {.threads = 1, .vector_bits = 128}), pairs, {});
    for (unsigned bits = 256; bits <= available_vector_bits(); bits *= 2) {
      const Buffer<double> wide = score(trial.prepare(trial.points, {.threads = 3, .vector_bits = bits}), pairs, {});
      CHECK(std::ranges::equal(std::as_bytes(std::span(wide)), std::as_bytes(std::span(narrow))));
    }
  });
}

TEST_CASE("the best pairs, overall and for each node, are those of a full sort") {
  for_each_trial(5, [](const Trial& trial) {
    const EdgeList& excluded = trial.split.test;
    const Pairs pairs = non_edges(*trial.split.nodes, trial.split.train.view(), excluded);
    const PreparedIndex index = trial.prepare({&trial.points.back(), 1});
    const Buffer<double> scores = score(index, pairs, {});
    std::vector<Node> chosen;
    for (Node x = trial.split.nodes->count(); x-- > 0;) {
      if (x % 3 == 0) chosen.push_back(x);
    }
    std::vector<Prediction> all;
    std::vector<Prediction> touching;
    std::map<Node, std::vector<Prediction>> by_node;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [x, y] = pairs[i];
      all.push_back({{x, y}, scores[i]});
      by_node[x].push_back({{x, y}, scores[i]});
      by_node[y].push_back({{y, x}, scores[i]});
      if (x % 3 == 0 || y % 3 == 0) touching.push_back({x % 3 == 0 ? Pair{x, y} : Pair{y, x}, scores[i]});
    }
    for (const std::size_t count : {1, 40}) {
      check_best(top_pairs(index, count, excluded, {}), all, count);
      check_best(top_pairs_of(index, chosen, count, excluded, {}), touching, count);
    }
    for (const unsigned bits : {128U, available_vector_bits()}) {
      const PreparedIndex at_width = trial.prepare({&trial.points.back(), 1}, {.vector_bits = bits});
      for (const std::size_t count : {4, 35}) {
        std::size_t next = 0;
        top_for_each_node(at_width, chosen, count, excluded, {},
                          [&](std::span<const Prediction> list) { check_best(list, by_node[chosen[next++]], count); });
        CHECK(next == chosen.size());
      }
    }
  });
}

TEST_CASE("rows that are skipped for their bounds hold none of the best, and ties keep their order") {
  const Network network = with_random_data(generate("ba nodes=12000 links=3"), 2);
  std::vector<Node> all(12'000);
  std::iota(all.begin(), all.end(), 0);
  for (const char* spec : {"cn", "lnbra", "pa", "ra weight=1"}) {
    const Predictor predictor(network, spec);
    std::vector<Prediction> expected;
    predictor.top_for_each(all, 30, [&](std::span<const Prediction> list) {
      std::ranges::copy_if(list, std::back_inserter(expected),
                           [](Prediction it) { return it.pair.source < it.pair.target; });
    });
    std::ranges::partial_sort(expected, expected.begin() + 30, ranks_before);
    CHECK(
        std::ranges::equal(predictor.top(30), std::span(expected).first(30), {}, &Prediction::pair, &Prediction::pair));
  }
}

TEST_CASE("pairs that share only hubs are scored by class, and so are in no row") {
  for (const char* sweep : {"cn", "jaccard", "ch", "cn weight=1"}) {
    CAPTURE(sweep);
    const Trial trial(sweep, network_with_hubs(false), 1);
    CHECK(trial.prepare(trial.points).reach().class_count() > 2);
  }
  for (const char* sweep : {"aa via=out", "ra via=path", "jaccard via=path", "cn via=path weight=1"}) {
    CAPTURE(sweep);
    const Trial trial(sweep, network_with_hubs(true), 1);
    CHECK(trial.prepare(trial.points).reach().class_count() > 2);
  }
  const Trial even("cn", generate("ws nodes=200"), 1);
  CHECK(!even.prepare(even.points).reach().has_classes());

  // Walking through this hub would take 10¹¹ steps.
  Pairs spokes{{1, 2}, {2, 3}};
  for (Node leaf = 1; leaf < 300'000; ++leaf) spokes.push_back({0, leaf});
  const std::vector<Prediction> best = Predictor(kith::network_from(300'000, spokes), "cn").top(2);
  CHECK((best[0].pair == Pair{1, 3} && best[0].score == 2 && best[1].pair == Pair{1, 4} && best[1].score == 1));
}

TEST_CASE("strengths that are too many for classes are delivered as rows" * slow()) {
  for (const bool directed : {false, true}) {
    const Network plain = generate(directed ? "ba nodes=1900 links=6" : "ba nodes=3100 links=4");
    Network network = with_random_data(plain, 2, directed);
    PairList rows{{.weights = network.edges.weights()}, Pairs(network.edges.begin(), network.edges.end())};
    for (std::size_t row = 0; row < rows.weights.size(); ++row) rows.weights[row] += std::sin(row) / 5;
    network.edges = EdgeList(std::move(rows), {});
    const Trial trial("pa weight=1", network, 1);
    const PreparedIndex index = trial.prepare(trial.points);
    REQUIRE(index.has_rows());
    Split few = trial.split;
    few.test = few.test.select([](std::size_t edge) { return edge % 400 == 0; });
    const Pairs negatives = non_edges(*few.nodes, few.train.view(), few.test);
    Buffer<double> scores = score(index, negatives, {});
    CHECK(counts_of(rank(index, few, {})[0]) == counts_of(rank_scores(score(index, few.test, {}), scores, 128)));
    std::ranges::nth_element(scores, scores.begin() + 49, std::greater<>());
    CHECK(top_pairs(index, 50, few.test, {}).back().score == scores[49]);
  }
}
