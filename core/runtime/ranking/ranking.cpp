// Scores the test edges first, then streams every non-edge into counters between their scores. No non-edge's score is
// stored or sorted, and the pairs beyond an index's reach are counted by class, not scored.
#include <kith/runtime/ranking.hpp>

#include <deque>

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

std::vector<ExactRanking> rank_against_listed(const PreparedIndex& index, const Edges& test, const Edges& negatives) {
  // One list, so that a walk from a node serves its pairs of both kinds.
  Pairs pairs = test;
  pairs.insert(pairs.end(), negatives.begin(), negatives.end());
  const Buffer<double> scores = index.score(pairs);
  std::vector<ExactRanking> rankings(index.points());
  parallel_for(index.resources(), index.points(), [&](std::uint64_t point, unsigned /*worker*/) {
    const auto own = std::span(scores).subspan(point * pairs.size(), pairs.size());
    rankings[point] = rank_scores(own.first(test.size()), own.subspan(test.size()));
  });
  return rankings;
}

Counters count_rows(const PreparedIndex& index, Allowance allowed, Graph test, const Twins& twins,
                    std::span<const std::optional<Thresholds>> thresholds) {
  allowed.start = std::chrono::steady_clock::now();
  Counters counters(allowed.resources.threads);
  if (index.has_rows() || index.distance() != 1) {
    for_row_stretches(allowed, twins.rows, [&](Node begin, Node end, unsigned worker) {
      if (!counters[worker]) counters[worker] = std::make_unique<RankCounter>(index, test, twins, thresholds);
      counters[worker]->scan_earlier(begin, end);
    });
  }
  std::erase(counters, nullptr);
  return counters;
}

void add_far_pairs(const PreparedIndex& index, unsigned point, const ClassPairs& candidates,
                   const ClassPairs& delivered, Tally& tally) {
  std::vector<double> scores(index.class_count());
  for (unsigned a = 0; a < index.class_count(); ++a) {
    index.score_classes(point, a, scores);
    for (unsigned b = 0; b <= a; ++b) {
      if (delivered.between(a, b) > candidates.between(a, b)) throw index.misbehaviour("delivers some pairs twice");
      if (!std::isfinite(scores[b]))
        throw index.misbehaviour("gives a pair of classes a score that is NaN or infinite");
      tally.add(scores[b], candidates.between(a, b) - delivered.between(a, b));
    }
  }
}

std::vector<ExactRanking> rank_against_all(const PreparedIndex& index, const Split& split) {
  const Resources& resources = index.resources();
  const double classes = index.class_count();
  const double by_class = 8 * classes * classes * static_cast<double>(index.groups().size());
  const double nodes = index.graph().nodes();
  const Allowance allowed =
      index.allow(bytes_to_rank(index.points(), split) + 2 * by_class + 8 * nodes,
                  bytes_to_count(index.points(), split) + by_class + 2 * nodes, "the ranks of the test edges");
  const Twins twins(index, split.test);
  Pairs pairs = split.test;
  pairs.insert(pairs.end(), twins.listed.begin(), twins.listed.end());
  const Buffer<double> scores = index.score(pairs);
  const auto scores_of = [&](std::size_t point) {
    return std::span(scores).subspan(point * pairs.size(), pairs.size());
  };
  std::vector<std::optional<Thresholds>> thresholds(index.points());
  OwnedGraph test;
  const ClassPairs candidates = ClassPairs::candidates(index, split.test, allowed.resources);
  parallel_for(resources, index.points() + 1, [&](std::uint64_t task, unsigned /*worker*/) {
    if (task == 0) {
      if (index.has_rows() || index.distance() != 1)
        test = OwnedGraph(split.nodes->count(), twins.any() ? twins.excluded : split.test);
    } else {
      thresholds[task - 1].emplace(scores_of(task - 1).first(split.test.size()), split.non_edges());
    }
  });

  const Counters counters = count_rows(index, allowed, test.view(), twins, thresholds);
  std::vector<ClassPairs> delivered(index.groups().size(), ClassPairs(index.class_count()));
  for (unsigned group = 0; group < delivered.size(); ++group) {
    for (const auto& counter : counters) delivered[group].add(counter->delivered(group));
    sum_over_team(resources, delivered[group].counts());
    for (std::size_t i = 0; i < twins.listed.size(); ++i)
      delivered[group].row(index.class_of(twins.listed[i].source))[index.class_of(twins.listed[i].target)] +=
          twins.times[i];
  }
  std::vector<std::optional<Tally>> tallies(index.points());
  parallel_for(resources, index.points(), [&](std::uint64_t point, unsigned /*worker*/) {
    tallies[point].emplace(*thresholds[point], resources.vector_bits);
    for (const auto& counter : counters) tallies[point]->merge(counter->tally(static_cast<unsigned>(point)));
  });
  for (std::optional<Tally>& tally : tallies) sum_over_team(resources, tally->counts());
  std::vector<ExactRanking> rankings(index.points());
  parallel_for(resources, index.points(), [&](std::uint64_t task, unsigned /*worker*/) {
    const auto point = static_cast<unsigned>(task);
    Tally& tally = *tallies[point];
    for (std::size_t i = 0; i < twins.listed.size(); ++i)
      tally.add(scores_of(point)[split.test.size() + i], twins.times[i]);
    add_far_pairs(index, point, candidates, delivered[index.group_of(point)], tally);
    rankings[point] = tally.ranking();
  });
  return rankings;
}

}  // namespace

void require_something_to_rank(const Split& split) {
  if (split.test.empty()) throw undefined("there is no test edge; hold out a larger share, or use a larger network");
  if (split.negatives ? split.negatives->empty() : split.non_edges() == 0) {
    throw undefined("there is no non-edge to rank the test edges against; use a network that is not complete");
  }
}

ExactRanking rank_scores(std::span<const double> positives, std::span<const double> negatives) {
  const Thresholds thresholds(positives, negatives.size());
  Tally tally(thresholds, available_vector_bits());
  tally.add_all(negatives);
  return tally.ranking();
}

std::vector<ExactRanking> rank(const PreparedIndex& index, const Split& split) {
  require_something_to_rank(split);
  index.allow(bytes_to_rank(index.points(), split), bytes_to_count(1, split), "the ranks of the test edges");
  std::vector<ExactRanking> rankings =
      split.negatives ? rank_against_listed(index, split.test, *split.negatives) : rank_against_all(index, split);
  for (unsigned point = 0; point < rankings.size(); ++point) {
    rankings[point].diagnostics = index.diagnostics(point);
    rankings[point].reached = index.reached();
  }
  return rankings;
}

void rank_sweep(const Plugin& index, std::span<const Values> points, const Split& split, const Resources& resources,
                std::uint64_t seed, const std::function<void(std::size_t, const ExactRanking&)>& ranked,
                const std::function<void(std::size_t, const Error&)>& refused) {
  // Past these sizes, sharing more work between points gains less than their counters cost.
  constexpr double most_bytes = 1e9;
  constexpr std::size_t most_points = 256;
  std::deque<std::span<const Values>> waiting{points};
  for (; !waiting.empty(); waiting.pop_front()) {
    const std::span<const Values> part = waiting.front();
    const auto first = static_cast<std::size_t>(part.data() - points.data());
    std::vector<ExactRanking> rankings;
    kith_error error{};
    kith_status status = KITH_NO_MEMORY;
    if (part.size() == 1 || (part.size() <= most_points && bytes_to_rank(part.size(), split) <= most_bytes)) {
      status = guarded(&error, [&] {
        require_something_to_rank(split);
        together_or_alone(resources, [&](const Resources& chosen) {
          rankings = rank(PreparedIndex(index, *split.nodes, split.train.view(), part, chosen, seed), split);
        });
      });
    }
    resources.stop_if_cancelled();
    if (status == KITH_OK) {
      for (std::size_t i = 0; i < part.size(); ++i) ranked(first + i, rankings[i]);
    } else if (part.size() == 1) {
      refused(first, Error(status, error.message));
    } else {
      waiting.push_back(part.first(part.size() / 2));
      waiting.push_back(part.subspan(part.size() / 2));
    }
  }
}

}  // namespace kith
