// The exact rank of each test edge among all non-edges, without storing or sorting the scores of those.
//
// A metric needs to know only how many non-edges score above each test edge, and how many tie with it. So the test
// edges are scored first, and their distinct scores cut the line of scores into slots (thresholds.hpp). The index's
// rows then stream past, and each score adds to the counter of its slot (tally.hpp). Two things make that cheap: equal
// scores come in runs, which are counted together (runs.hpp), and a score's top bits nearly always name its slot
// (cell_grid.hpp). Each thread counts whole rows, and then takes out the few pairs that are no candidates
// (rank_counter.hpp). The pairs that the rows leave out are far, and score by their nodes' classes. Their number is all
// candidates less those delivered, so they are never listed (class_pairs.hpp). Nodes that score alike share one row
// (twins.hpp). Every step only adds counts, so no result depends on how threads or processes share the rows.
#include <kith/runtime/errors.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/past.hpp>
#include <kith/runtime/ranking.hpp>

#include <deque>

#include "node_rankings.hpp"
#include "rank_counter.hpp"

namespace kith {
namespace {

using Counters = std::vector<std::unique_ptr<RankCounter>>;

// Scores, levels and bounds; then each thread's cells and counts.
double bytes_to_rank(std::size_t points, const Split& split) {
  const std::size_t negatives = split.negatives ? split.negatives->size() : 0;
  return static_cast<double>(points * (120 * split.test.size() + 16 * negatives + 8000));
}
double bytes_to_count(std::size_t points, const Split& split) {
  return static_cast<double>(points * (40 * split.test.size() + 8000));
}

std::vector<ExactRanking> rank_against_listed(const PreparedIndex& index, const EdgeList& test,
                                              const EdgeList& negatives, const Resources& resources) {
  // One list, so that a walk from a node serves its pairs of both kinds.
  const Pairs pairs = concatenated(test, negatives);
  const Buffer<double> scores = score(index, pairs, resources);
  std::vector<ExactRanking> rankings(index.points());
  parallel_for(resources, index.points(), [&](std::uint64_t point, unsigned /*worker*/) {
    const auto own = std::span(scores).subspan(point * pairs.size(), pairs.size());
    rankings[point] = rank_scores(own.first(test.size()), own.subspan(test.size()), index.vector_bits());
  });
  return rankings;
}

Counters count_rows(const PreparedIndex& index, Job& job, Graph test, const Twins& twins,
                    std::span<const std::optional<Thresholds>> thresholds) {
  Counters counters(job.resources().threads);
  if (index.reach().has_near_pairs()) {
    for_row_stretches(job, twins.rows, [&](Node begin, Node end, unsigned worker) {
      if (!counters[worker]) counters[worker] = std::make_unique<RankCounter>(index, test, twins, thresholds);
      counters[worker]->scan_earlier(begin, end);
    });
  }
  std::erase(counters, nullptr);
  return counters;
}

void add_far_pairs(const PreparedIndex& index, unsigned point, const ClassPairs& candidates,
                   const ClassPairs& delivered, Tally& tally) {
  std::vector<double> scores(index.reach().class_count());
  for (unsigned a = 0; a < index.reach().class_count(); ++a) {
    index.score_classes(point, a, scores);
    for (unsigned b = 0; b <= a; ++b) {
      if (delivered.between(a, b) > candidates.between(a, b))
        throw index.plugin().misbehaviour("delivers some pairs twice");
      if (!std::isfinite(scores[b]))
        throw index.plugin().misbehaviour("gives a pair of classes a score that is NaN or infinite");
      tally.add(scores[b], candidates.between(a, b) - delivered.between(a, b));
    }
  }
}

std::vector<ExactRanking> rank_against_all(const PreparedIndex& index, const Split& split, const Resources& resources) {
  const DeclaredReach& reach = index.reach();
  const double classes = reach.class_count();
  const double by_class = 8 * classes * classes * static_cast<double>(reach.groups().size());
  const double nodes = index.graph().nodes();
  Job job =
      index.budget().fit(resources, bytes_to_rank(index.points(), split) + 2 * by_class + 8 * nodes,
                         bytes_to_count(index.points(), split) + by_class + 2 * nodes, "the ranks of the test edges");
  const std::optional<EdgeList> with_validation =
      split.validation.empty() ? std::nullopt : std::optional(split.held_out());
  const EdgeList& held_out = with_validation ? *with_validation : split.test;
  const Twins twins(index, held_out, resources);
  const Pairs pairs = concatenated(split.test, twins.listed);
  const Buffer<double> scores = score(index, pairs, resources);
  const auto scores_of = [&](std::size_t point) {
    return std::span(scores).subspan(point * pairs.size(), pairs.size());
  };
  std::vector<std::optional<Thresholds>> thresholds(index.points());
  OwnedGraph test;
  const ClassPairs candidates = ClassPairs::candidates(index, held_out, job.resources());
  parallel_for(resources, index.points() + 1, [&](std::uint64_t task, unsigned /*worker*/) {
    if (task == 0) {
      if (reach.has_near_pairs())
        test = OwnedGraph(split.nodes->count(), twins.excluded.empty() ? held_out : twins.excluded);
    } else {
      thresholds[task - 1].emplace(scores_of(task - 1).first(split.test.size()), split.non_edges());
    }
  });

  const Counters counters = count_rows(index, job, test.view(), twins, thresholds);
  std::vector<ClassPairs> delivered(reach.groups().size(), ClassPairs(reach.class_count()));
  for (unsigned group = 0; group < delivered.size(); ++group) {
    for (const auto& counter : counters) delivered[group].add(counter->delivered(group));
    job.executor().sum(delivered[group].counts());
    for (std::size_t i = 0; i < twins.listed.size(); ++i)
      delivered[group].row(reach.class_of(twins.listed[i].source))[reach.class_of(twins.listed[i].target)] +=
          twins.times[i];
  }
  std::vector<std::optional<Tally>> tallies(index.points());
  parallel_for(resources, index.points(), [&](std::uint64_t point, unsigned /*worker*/) {
    tallies[point].emplace(*thresholds[point], index.vector_bits());
    for (const auto& counter : counters) tallies[point]->merge(counter->tally(static_cast<unsigned>(point)));
  });
  for (std::optional<Tally>& tally : tallies) job.executor().sum(tally->counts());
  std::vector<ExactRanking> rankings(index.points());
  parallel_for(resources, index.points(), [&](std::uint64_t task, unsigned /*worker*/) {
    const auto point = static_cast<unsigned>(task);
    Tally& tally = *tallies[point];
    for (std::size_t i = 0; i < twins.listed.size(); ++i)
      tally.add(scores_of(point)[split.test.size() + i], twins.times[i]);
    add_far_pairs(index, point, candidates, delivered[reach.group_of(point)], tally);
    rankings[point] = tally.ranking();
  });
  return rankings;
}

void add_own_rankings(const PreparedIndex& index, const Split& split, const EdgeNegatives& negatives,
                      const Resources& resources, std::span<ExactRanking> rankings) {
  const Pairs pairs = concatenated(split.test, negatives.pairs);
  const Buffer<double> scores = score(index, pairs, resources);
  parallel_for(resources, index.points(), [&](std::uint64_t point, unsigned /*worker*/) {
    rankings[point].of_edges = rank_each_edge(negatives, std::span(scores).subspan(point * pairs.size(), pairs.size()));
  });
}

}  // namespace

SmallRankings rank_each_edge(const EdgeNegatives& negatives, std::span<const double> scores) {
  const std::size_t edges = negatives.starts.size() - 1;
  SmallRankings rankings(std::vector<std::uint64_t>(edges, 1));
  for (std::size_t edge = 0; edge < edges; ++edge) {
    double own = scores[edge];
    const double* const first = scores.data() + edges;
    std::vector<double> others(first + negatives.starts[edge], first + negatives.starts[edge + 1]);
    rankings.fill(edge, {&own, 1}, others, {}, others.size());
  }
  return rankings;
}

void require_something_to_rank(const Split& split) {
  if (split.test.empty()) throw undefined("there is no test edge; hold out a larger share, or use a larger network");
  if (split.negatives ? split.negatives->empty() : split.non_edges() == 0) {
    throw undefined("there is no non-edge to rank the test edges against; use a network that is not complete");
  }
}

ExactRanking rank_scores(std::span<const double> positives, std::span<const double> negatives, unsigned vector_bits) {
  const Thresholds thresholds(positives, negatives.size());
  Tally tally(thresholds, vector_bits);
  tally.add_all(negatives);
  return tally.ranking();
}

std::vector<ExactRanking> rank(const PreparedIndex& index, const Split& split, const Resources& resources,
                               const RankingsWanted& wanted) {
  require_something_to_rank(split);
  index.budget().fit(resources, bytes_to_rank(index.points(), split), bytes_to_count(1, split),
                     "the ranks of the test edges");
  std::vector<ExactRanking> rankings(index.points());
  if (wanted.whole) {
    rankings = split.negatives ? rank_against_listed(index, split.test, *split.negatives, resources)
                               : rank_against_all(index, split, resources);
  }
  if (wanted.of_edges && split.edge_negatives)
    add_own_rankings(index, split, *split.edge_negatives, resources, rankings);
  if (wanted.needs_nodes(split)) {
    std::vector<SmallRankings> of_nodes = rank_each_node(index, split, wanted.depth, resources);
    for (unsigned point = 0; point < rankings.size(); ++point) rankings[point].of_nodes = std::move(of_nodes[point]);
  }
  for (unsigned point = 0; point < rankings.size(); ++point) {
    rankings[point].diagnostics = index.diagnostics(point);
    rankings[point].reached = index.reached();
  }
  return rankings;
}

void rank_sweep(const Plugin& index, std::span<const Values> points, const Split& split, const Resources& resources,
                std::uint64_t seed, const std::function<void(std::size_t, const ExactRanking&)>& ranked,
                const std::function<void(std::size_t, const Error&)>& refused, const RankingsWanted& wanted) {
  // Past these sizes, sharing more work between points gains less than their counters cost.
  constexpr double most_bytes = 1e9;
  constexpr std::size_t most_points = 256;
  const std::vector<std::vector<std::size_t>> sweeps = index.sweeps_among(points);
  std::deque<std::span<const std::size_t>> waiting(sweeps.begin(), sweeps.end());
  for (; !waiting.empty(); waiting.pop_front()) {
    const std::span<const std::size_t> part = waiting.front();
    std::vector<ExactRanking> rankings;
    const bool is_too_large =
        part.size() > 1 && (part.size() > most_points || bytes_to_rank(part.size(), split) > most_bytes);
    const std::optional<Error> error = is_too_large ? std::nullopt : error_from([&] {
      require_something_to_rank(split);
      resources.executor->run_fallible(resources, [&](const Resources& chosen) {
        const PreparedIndex prepared(index, *split.nodes, split.train.view().with_past(Past(split).abi()),
                                     points_at(points, part), chosen, seed);
        rankings = rank(prepared, split, chosen, wanted);
      });
    });
    resources.stop_if_cancelled();
    if (!is_too_large && !error) {
      for (std::size_t i = 0; i < part.size(); ++i) ranked(part[i], rankings[i]);
    } else if (error && part.size() == 1) {
      refused(part[0], *error);
    } else {
      waiting.push_back(part.first(part.size() / 2));
      waiting.push_back(part.subspan(part.size() / 2));
    }
  }
}

}  // namespace kith
