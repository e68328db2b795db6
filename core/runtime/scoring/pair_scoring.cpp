#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/pair_scoring.hpp>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "support/memory_budget.hpp"

namespace kith {
namespace {

// The nodes that have an edge, by rising degree and then by number.
Buffer<Node> by_degree(Graph graph) {
  std::vector<Node> starts(2);
  for (Node x = 0; x < graph.nodes(); ++x) {
    starts.resize(std::max<std::size_t>(starts.size(), graph.degree(x) + 2));
    starts[graph.degree(x) + 1] += graph.degree(x) > 0 ? 1 : 0;
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Node> nodes(starts.back());
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (graph.degree(x) > 0) nodes[starts[graph.degree(x)]++] = x;
  }
  return nodes;
}

// Few nodes that between them touch every pair, for indices whose cost is one walk for each source. They are what is
// left after an independent set is taken out, those in the fewest pairs first.
std::vector<bool> choose_sources(std::span<const Pair> pairs, Node nodes, const Resources& resources) {
  const OwnedGraph asked(nodes, EdgeList(Pairs(pairs.begin(), pairs.end()), resources));
  std::vector<bool> is_source(nodes);
  for (const Node x : by_degree(asked.view())) {
    if (is_source[x]) continue;
    for (const Node y : asked.view().neighbours(x)) is_source[y] = true;
  }
  return is_source;
}

// Where each run of KITH_MAX_SOURCES sources begins.
std::vector<std::size_t> starts_of_batches(std::span<const Pair> sorted) {
  std::vector<std::size_t> starts;
  std::size_t sources = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const bool new_source = i == 0 || sorted[i].source != sorted[i - 1].source;
    if (new_source && sources++ % KITH_MAX_SOURCES == 0) starts.push_back(i);
  }
  return starts;
}

void require_finite(const PreparedIndex& index, std::span<const Pair> pairs, const double* scores) {
  const double* const end = scores + pairs.size() * index.points();
  const double* const bad = std::find_if(scores, end, [](double score) { return !std::isfinite(score); });
  if (bad != end) throw index.not_finite(*bad, pairs[static_cast<std::size_t>(bad - scores) % pairs.size()]);
}

void score_in_tasks(const PreparedIndex& index, Job& job, std::span<const Pair> pairs,
                    std::span<const std::size_t> task_starts, double* scores) {
  std::vector<std::optional<PreparedIndex::Scratch>> scratches(job.resources().threads);
  std::vector<Buffer<double>> results(job.resources().threads);
  const std::span<double> all(scores, pairs.size() * index.points());
  job.executor().clear(std::as_writable_bytes(all));
  job.run("scoring the listed pairs", task_starts.size(), [&](std::uint64_t task, unsigned worker) {
    const std::size_t start = task_starts[task];
    const std::size_t count = (task + 1 < task_starts.size() ? task_starts[task + 1] : pairs.size()) - start;
    if (!scratches[worker]) scratches[worker] = index.scratch();
    grow(results[worker], count * index.points());
    index.score_pairs(*scratches[worker], pairs.subspan(start, count), results[worker].data());
    for (std::size_t point = 0; point < index.points(); ++point)
      std::copy_n(&results[worker][point * count], count, scores + point * pairs.size() + start);
  });
  job.executor().merge(all);
}

// Sorts the pairs, each as turned(pair) has it, by their sources' positions in the index's order. It then calls
// score_sorted(pairs, scores), and puts the scores back in the order given.
template <class Turn, class Score>
void score_by_source(const PreparedIndex& index, std::span<const Pair> pairs, double* scores, const Turn& turned,
                     const Score& score_sorted) {
  struct Listed {
    Node target, source_position;
    std::size_t place;

    std::uint64_t key() const { return std::uint64_t{source_position} << 32U | target; }
  };
  Buffer<Listed> listed(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [x, y] = turned(pairs[i]);
    listed[i] = {y, index.reach().position_of(x), i};
  }
  boost::sort::pdqsort_branchless(listed.begin(), listed.end(),
                                  [](const Listed& a, const Listed& b) { return a.key() < b.key(); });
  Pairs sorted(listed.size());
  for (std::size_t i = 0; i < listed.size(); ++i)
    sorted[i] = {index.reach().node_at(listed[i].source_position), listed[i].target};
  Buffer<double> sorted_scores(listed.size() * index.points());
  score_sorted(sorted, sorted_scores.data());
  for (std::size_t start = 0; start < sorted_scores.size(); start += listed.size()) {
    for (std::size_t i = 0; i < listed.size(); ++i) scores[start + listed[i].place] = sorted_scores[start + i];
  }
}

}  // namespace

Buffer<double> score(const PreparedIndex& index, std::span<const Pair> pairs, const Resources& resources) {
  Job job = index.budget().fit(resources, static_cast<double>(pairs.size() * (16 * index.points() + 32)), 0,
                               "the scores of the pairs");
  Buffer<double> scores(pairs.size() * index.points());
  if (index.reach().has_order()) {
    const std::vector<bool> is_source = choose_sources(pairs, index.graph().nodes(), resources);
    const auto from_source = [&](Pair pair) {
      const auto [x, y] = ordered(pair);
      return is_source[x] ? Pair{x, y} : Pair{y, x};
    };
    score_by_source(index, pairs, scores.data(), from_source, [&](std::span<const Pair> sorted, double* results) {
      score_in_tasks(index, job, sorted, starts_of_batches(sorted), results);
    });
  } else {
    std::vector<std::size_t> task_starts;
    for (std::size_t start = 0; start < pairs.size(); start += 1024) task_starts.push_back(start);
    score_in_tasks(index, job, pairs, task_starts, scores.data());
  }
  require_finite(index, pairs, scores.data());
  return scores;
}

void score_here(const PreparedIndex& index, std::span<const Pair> pairs, double* scores) {
  if (pairs.empty()) return;
  const auto score_listed = [&](std::span<const Pair> listed, double* results) {
    index.spare_scratches().borrow([&] { return index.scratch(); },
                                   [&](const PreparedIndex::Scratch& own) { index.score_pairs(own, listed, results); });
  };
  index.reach().has_order() ? score_by_source(index, pairs, scores, std::identity(), score_listed)
                            : score_listed(pairs, scores);
  require_finite(index, pairs, scores);
}

}  // namespace kith
