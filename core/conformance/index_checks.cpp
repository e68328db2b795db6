#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/errors.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks.hpp"
#include "forms.hpp"

namespace kith::conformance {
namespace {

// Sums may be taken in another order, and a solver's error goes by the largest score.
constexpr double rounding = 1e-9;
constexpr const char* no_value_on_graphs = "it gave no value on the graphs of this check";

PreparedIndex prepare(const Subject& subject, const Sample& sample, const std::vector<Values>& points,
                      std::uint64_t seed = 1) {
  subject.announce("on " + sample.name + (points.size() == 1 ? with_point(subject.plugin, points[0]) : " in a sweep"));
  return {subject.plugin, *sample.network.nodes, sample.graph.view(), points, subject.resources, seed};
}

// `message` has a place for each of the two scores.
void require_same(std::span<const Pair> pairs, std::span<const double> first, std::span<const double> second,
                  double tolerance, const std::string& message) {
  double largest = 0;
  for (const double score : first) largest = std::max(largest, std::abs(score));
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (std::abs(first[i] - second[i]) <= tolerance * (std::abs(first[i]) + largest / 1000)) continue;
    const auto [x, y] = pairs[i % pairs.size()];
    throw failure(fmt::format("the pair {} - {} ", x, y) + fmt::format(fmt::runtime(message), first[i], second[i]));
  }
}

// The defaults; and for each parameter that is unset there and has a sweep of its own, as `weight` and `via` do, a
// value that takes the index to its other form.
std::vector<Values> forms_of(const Plugin& plugin) {
  std::vector<Values> points{plugin.defaults()};
  for (std::size_t i = 0; i < plugin.parameters().size(); ++i) {
    const kith_parameter& parameter = plugin.parameters()[i].abi;
    if ((parameter.flags & KITH_OWN_SWEEP) == 0 || !std::isnan(parameter.preset)) continue;
    Values point = points[0];
    point[i] = 1;
    if (!error_from(
            [&] { parse_value(plugin.parameters()[i], format_value(plugin.parameters()[i], 1)), plugin.check(point); }))
      points.push_back(point);
  }
  return points;
}

// Calls check(sample, index, point) for each ordinary sample and each form in which the index has a value.
void on_samples(const Subject& subject,
                const std::function<void(const Sample&, const PreparedIndex&, const Values&)>& check) {
  bool any = false;
  for (const Sample& sample : ordinary_samples()) {
    // The host's own way round is no part of the plugin.
    if (sample.network.nodes->directed() && !subject.plugin.has_flag(KITH_DIRECTED)) continue;
    for (const Values& point : forms_of(subject.plugin))
      any |= unless_declined([&] { check(sample, prepare(subject, sample, {point}), point); });
  }
  if (!any) throw Skipped{no_value_on_graphs};
}

// Everything that a command would ask, so that the host's own checks see every form. Returns all that it got.
std::vector<double> exercise(const Subject& subject, const Sample& sample, const PreparedIndex& index) {
  const Buffer<double> scores = score(index, sample.non_edges, subject.resources);
  std::vector<double> found(scores.begin(), scores.end());
  if (sample.non_edges.size() >= 2) {
    const EdgeList test =
        EdgeList(sample.non_edges, subject.resources).select([](std::size_t i) { return i % 7 == 0; });
    const Split split{sample.network.nodes, sample.graph, test};
    for (const ExactRanking& ranking : rank(index, split, subject.resources, {.of_nodes = true})) {
      for (const kith_level& level : ranking.levels) found.push_back(static_cast<double>(2 * level.above + level.tied));
    }
  }
  if (index.points() > 1) return found;
  const auto keep = [&](std::span<const Prediction> list) {
    for (const Prediction& prediction : list) found.push_back(prediction.score);
  };
  std::vector<Node> all(sample.network.nodes->count());
  std::iota(all.begin(), all.end(), 0);
  keep(top_pairs(index, 20, {}, subject.resources));
  top_for_each_node(index, all, 3, {}, subject.resources, keep);
  return found;
}

void check_finite(const Subject& subject) {
  on_samples(subject, [&](const Sample& sample, const PreparedIndex& index, const Values& /*point*/) {
    exercise(subject, sample, index);
  });
}

void check_symmetry(const Subject& subject) {
  on_samples(subject, [](const Sample& sample, const PreparedIndex& index, const Values& /*point*/) {
    Pairs reversed;
    for (const auto [x, y] : sample.non_edges) reversed.push_back({y, x});
    require_same(sample.non_edges, scores_by_pairs(index, sample.non_edges), scores_by_pairs(index, reversed), rounding,
                 "scores {}, and {} the other way round; a pair may be given from either end, so treat the two alike");
  });
}

void check_threads(const Subject& subject) {
  const auto compare = [&](const Sample& sample, const Values& point) {
    const auto outcome = [&](unsigned threads, unsigned bits) {
      Subject varied{subject.plugin, subject.resources.with_threads(threads), subject.announce, subject.detail};
      varied.resources.vector_bits = bits;
      return exercise(subject, sample, prepare(varied, sample, {point}));
    };
    const unsigned widest = subject.resources.vector_bits;
    const std::vector<double> alone = outcome(1, widest);
    if (outcome(1, widest) != alone)
      throw failure(
          "two runs with one seed differ; keep no state between calls, and take all randomness from the host's seed");
    if (outcome(3, widest) != alone)
      throw failure("1 thread and 3 give different scores; keep what changes in a Scratch, and sum in a fixed order");
    if (outcome(1, 128) != alone)
      throw failure("narrow and wide vectors give different scores; never sum across lanes");
  };
  // Enough nodes to keep several threads busy.
  const Sample plain("a graph of 250 nodes", rich_network(250, false));
  const Sample directed("a directed graph of 125 nodes", rich_network(125, true));
  bool tested = false;
  for (const Values& point : forms_of(subject.plugin)) {
    const bool takes_direction = subject.plugin.has_flag(KITH_DIRECTED);
    tested |= unless_declined([&] { compare(plain, point); }) ||
              (takes_direction && unless_declined([&] { compare(directed, point); }));
  }
  if (!tested) throw Skipped{no_value_on_graphs};
  if (subject.resources.vector_bits == 128) subject.detail = "wide vectors were not tried, as none are in use";
}

void check_renaming(const Subject& subject) {
  if ((subject.plugin.descriptor().flags & KITH_STOCHASTIC) != 0) throw Skipped{"it is declared stochastic"};
  on_samples(subject, [&](const Sample& sample, const PreparedIndex& index, const Values& point) {
    const Nodes& nodes = *sample.network.nodes;
    std::vector<Node> numbers(nodes.count());
    std::iota(numbers.begin(), numbers.end(), 0);
    Random random(3);
    for (std::span<Node> side :
         {std::span(numbers).first(nodes.first_side()), std::span(numbers).subspan(nodes.first_side())})
      random.shuffle(side);
    for (Node x = 0; nodes.directed() && x < nodes.first_side(); ++x)
      numbers[nodes.other_role(x)] = nodes.other_role(numbers[x]);
    const auto rename = [&](std::span<const Pair> given) {
      Pairs pairs(given.begin(), given.end());
      for (Pair& pair : pairs) pair = {numbers[pair.source], numbers[pair.target]};
      return pairs;
    };
    const Sample other(sample.name, renamed(sample.network, numbers));
    require_same(
        sample.non_edges, score(index, sample.non_edges, subject.resources),
        score(prepare(subject, other, {point}, 2), rename(sample.non_edges), subject.resources), 1000 * rounding,
        "scores {}, and {} with renamed nodes and another seed; use no node's number, or declare it stochastic");
  });
}

// After `exercise`, which has checked that the stand-ins exist.
void require_true_twins(const Sample& sample, const PreparedIndex& index) {
  const std::span<const Node> stand_ins = index.stand_ins();
  if (stand_ins.empty()) return;
  const auto first_twin = static_cast<Node>(index.graph().nodes() - stand_ins.size());
  const auto stand_in = [&](Node x) {
    return index.reach().position_of(x) < first_twin ? x : stand_ins[index.reach().position_of(x) - first_twin];
  };
  Pairs replaced = sample.non_edges;
  for (Pair& pair : replaced) {
    if (index.nodes().may_link({stand_in(pair.source), stand_in(pair.target)}))
      pair = {stand_in(pair.source), stand_in(pair.target)};
  }
  require_same(sample.non_edges, scores_by_pairs(index, sample.non_edges), scores_by_pairs(index, replaced), rounding,
               "scores {}, and its stand-ins {}; list as twins only nodes that score alike");
}

void require_rows_agree(const Subject& subject, const Sample& sample, const PreparedIndex& index) {
  exercise(subject, sample, index);
  require_true_twins(sample, index);
  if (!index.has_rows()) return;
  const Buffer<double> by_pairs = scores_by_pairs(index, sample.non_edges);
  for (const bool earlier_only : {false, true}) {
    require_same(sample.non_edges, by_pairs, scores_by_rows(index, sample.non_edges, earlier_only), rounding,
                 fmt::format("scores {{}} by score_pairs, and {{}} by score_rows {} earlier_only; make the two agree",
                             earlier_only ? "with" : "without"));
  }
}

void check_forms(const Subject& subject) {
  bool has_forms = false;
  on_samples(subject, [&](const Sample& each, const PreparedIndex& index, const Values& /*point*/) {
    require_rows_agree(subject, each, index);
    has_forms |= index.has_rows() || !index.stand_ins().empty();
  });
  const Sample sample = ordinary_samples()[3];
  const Values defaults = subject.plugin.defaults();
  std::vector<Values> sweep;
  Buffer<double> one_by_one;
  // The defaults and the low ends, which are the cheap ones.
  std::vector<Values> points = ends_of_ranges(subject.plugin);
  std::erase_if(points, [&](const Values& point) {
    return !(point < defaults) || !share_sweep(subject.plugin.parameters(), point.data(), defaults.data());
  });
  points.insert(points.begin(), defaults);
  for (const Values& point : points) {
    unless_declined([&] {
      const Buffer<double> scores = score(prepare(subject, sample, {point}), sample.non_edges, subject.resources);
      one_by_one.insert(one_by_one.end(), scores.begin(), scores.end());
      sweep.push_back(point);
    });
  }
  if (sweep.size() < 2 && !has_forms) throw Skipped{"it has no rows, twins or sweep to compare with its pairs"};
  if (sweep.size() < 2) return;
  const PreparedIndex index = prepare(subject, sample, sweep);
  require_same(sample.non_edges, one_by_one, score(index, sample.non_edges, subject.resources), rounding,
               "scores {} at a point alone, and {} at that point of the sweep; read each point's own values");
  require_rows_agree(subject, sample, index);
}

// Returns whether any pair was beyond it.
bool require_true_distance(const Sample& sample, const PreparedIndex& index) {
  if (index.reach().distance() == 0) return false;
  const Pairs beyond = pairs_beyond(sample, index.reach().distance());
  require_same(
      beyond, scores_by_pairs(index, beyond), far_scores(index, beyond), rounding,
      fmt::format("is beyond the declared distance of {}, yet scores {{}} and not {{}}; raise `distance`, or drop it",
                  index.reach().distance()));
  return !beyond.empty();
}

void check_distance(const Subject& subject) {
  bool tested = false;
  on_samples(subject, [&](const Sample& sample, const PreparedIndex& index, const Values& /*point*/) {
    tested |= require_true_distance(sample, index);
  });
  if (!tested) throw Skipped{"it declares no distance that a pair is beyond"};
}

void check_degenerate(const Subject& subject) {
  for (const Sample& sample : degenerate_samples()) {
    for (const Values& point : forms_of(subject.plugin))
      unless_declined([&] { exercise(subject, sample, prepare(subject, sample, {point})); });
  }
}

void check_ranges(const Subject& subject) {
  const std::vector<Sample> samples = ordinary_samples();
  at_ends_of_ranges(subject.plugin, [&](const Values& point) {
    const bool needs_data = subject.plugin.edge_data_read({&point, 1}) != 0 ||
                            !unless_declined([&] { prepare(subject, samples[1], {point}); });
    const Sample& sample = samples[needs_data ? 3 : 1];
    const PreparedIndex index = prepare(subject, sample, {point});
    require_rows_agree(subject, sample, index);
    require_true_distance(sample, index);
  });
}

// Networks grow until one takes long enough to time, so a quadratic index is as quick to check as a linear one.
void measure_speed(const Subject& subject) {
  Catalogue catalogue = subject.plugin.catalogue();
  std::vector<Contender> contenders = default_contenders(catalogue);
  std::ranges::stable_sort(contenders, {}, &Contender::work);
  const Spec baseline = contenders[0].spec;
  const bool directed = !unless_declined(
      [&] { prepare(subject, {"a graph with data", rich_network(50, false)}, {subject.plugin.defaults()}); });
  double seconds = 0;
  for (Node nodes = 250; nodes <= 64'000 && seconds < 0.02; nodes *= 4) {
    subject.announce("on a graph of " + counted(nodes, "node"));
    const Split split = holdout_split(rich_network(nodes, directed), 0.1, false, 1);
    bool quadratic = false;
    const auto time = [&](const Plugin& plugin, const Values& values) {
      return seconds_for([&] {
        const PreparedIndex index(plugin, *split.nodes, split.train.view(), {&values, 1}, subject.resources, 1);
        rank(index, split, subject.resources);
        quadratic = index.reach().distance() == 0 && !index.has_rows();
      });
    };
    const double baseline_seconds = time(*baseline.plugin, baseline.values);
    if (!unless_declined([&] { seconds = time(subject.plugin, subject.plugin.defaults()); })) break;
    subject.detail = fmt::format("ranks all pairs of {} in {:.1f} ms, where {} takes {:.1f}{}", counted(nodes, "node"),
                                 1000 * seconds, baseline.plugin->name(), 1000 * baseline_seconds,
                                 quadratic ? "; if far pairs score 0, declare a `distance`" : "");
  }
  if (subject.detail.empty()) throw Skipped{no_value_on_graphs};
}

}  // namespace

std::vector<Check> index_checks() {
  return {{"finite", check_finite},         {"symmetry", check_symmetry}, {"threads", check_threads},
          {"renaming", check_renaming},     {"forms", check_forms},       {"distance", check_distance},
          {"degenerate", check_degenerate}, {"ranges", check_ranges},     {"speed", measure_speed}};
}

}  // namespace kith::conformance
