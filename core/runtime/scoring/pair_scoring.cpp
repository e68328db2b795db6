// Scores a list of pairs, on all threads or on the calling one.
#include <kith/runtime/prepared_index.hpp>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "graph/pair_sort.hpp"
#include "support/sharing.hpp"

namespace kith {
namespace {

// Few nodes that between them touch every pair, for indices whose cost is one walk for each source. They are what is
// left after an independent set is taken out, those in the fewest pairs first.
std::vector<bool> choose_sources(std::span<const Pair> pairs, Node nodes, const Resources& resources) {
  Edges edges(pairs.begin(), pairs.end());
  simplify(edges, nodes, resources);
  const OwnedGraph asked(nodes, edges);
  const Graph graph = asked.view();
  Pairs by_degree;
  for (Node x = 0; x < nodes; ++x) {
    if (graph.degree(x) > 0) by_degree.push_back({graph.degree(x), x});
  }
  sort_pairs(by_degree, nodes, resources);
  std::vector<bool> is_source(nodes);
  for (const auto [degree, x] : by_degree) {
    if (is_source[x]) continue;
    for (const Node y : graph.neighbours(x)) is_source[y] = true;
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

}  // namespace

struct PreparedIndex::Listed {
  Node source_position, target;
  std::size_t place;
};

Buffer<double> PreparedIndex::score(std::span<const Pair> pairs) const {
  const Allowance allowed =
      allow(static_cast<double>(pairs.size() * (16 * points_ + 32)), 0, "the scores of the pairs");
  Buffer<double> scores(pairs.size() * points_);
  if (reach_.order == nullptr) {
    std::vector<std::size_t> task_starts;
    for (std::size_t start = 0; start < pairs.size(); start += 1024) task_starts.push_back(start);
    score_as_listed(allowed, pairs, task_starts, scores.data());
  } else {
    const std::vector<bool> is_source = choose_sources(pairs, graph_.node_count, resources());
    Buffer<Listed> listed(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [x, y] = ordered(pairs[i]);
      listed[i] = is_source[x] ? Listed{position_of(x), y, i} : Listed{position_of(y), x, i};
    }
    score_by_source(listed, scores.data(), [&](std::span<const Pair> sorted, double* sorted_scores) {
      score_as_listed(allowed, sorted, starts_of_batches(sorted), sorted_scores);
    });
  }
  require_finite(pairs, scores.data());
  return scores;
}

void PreparedIndex::score_here(std::span<const Pair> pairs, double* scores) const {
  if (pairs.empty()) return;
  const auto score_listed = [&](std::span<const Pair> listed, double* results) {
    spare_scratches_.borrow([&] { return scratch(); }, [&](const Scratch& own) { score_pairs(own, listed, results); });
  };
  if (reach_.order == nullptr) {
    score_listed(pairs, scores);
  } else {
    Buffer<Listed> listed(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) listed[i] = {position_of(pairs[i].source), pairs[i].target, i};
    score_by_source(listed, scores, score_listed);
  }
  require_finite(pairs, scores);
}

void PreparedIndex::require_finite(std::span<const Pair> pairs, const double* scores) const {
  const double* const end = scores + pairs.size() * points_;
  const double* const bad = std::find_if(scores, end, [](double score) { return !std::isfinite(score); });
  if (bad != end) throw not_finite(*bad, pairs[static_cast<std::size_t>(bad - scores) % pairs.size()]);
}

void PreparedIndex::score_as_listed(const Allowance& allowed, std::span<const Pair> pairs,
                                    std::span<const std::size_t> task_starts, double* scores) const {
  std::vector<std::optional<Scratch>> scratches(resources().threads);
  std::vector<Buffer<double>> results(resources().threads);
  const std::span<double> all(scores, pairs.size() * points_);
  if (resources().team != nullptr || resources().rehearsal != nullptr) std::ranges::fill(all, 0);
  share_out(allowed, "scoring the listed pairs", task_starts.size(), [&](std::uint64_t task, unsigned worker) {
    const std::size_t start = task_starts[task];
    const std::size_t count = (task + 1 < task_starts.size() ? task_starts[task + 1] : pairs.size()) - start;
    if (!scratches[worker]) scratches[worker] = scratch();
    grow(results[worker], count * points_);
    score_pairs(*scratches[worker], pairs.subspan(start, count), results[worker].data());
    for (std::size_t point = 0; point < points_; ++point) {
      std::copy_n(&results[worker][point * count], count, scores + point * pairs.size() + start);
    }
  });
  merge_over_team(resources(), all);
}

void PreparedIndex::score_by_source(std::span<Listed> listed, double* scores,
                                    const std::function<void(std::span<const Pair>, double*)>& score_sorted) const {
  boost::sort::pdqsort_branchless(listed.begin(), listed.end(), [](const Listed& a, const Listed& b) {
    return Pair{a.source_position, a.target} < Pair{b.source_position, b.target};
  });
  Pairs sorted(listed.size());
  for (std::size_t i = 0; i < listed.size(); ++i) sorted[i] = {node_at(listed[i].source_position), listed[i].target};
  Buffer<double> sorted_scores(listed.size() * points_);
  score_sorted(sorted, sorted_scores.data());
  for (std::size_t start = 0; start < sorted_scores.size(); start += listed.size()) {
    for (std::size_t i = 0; i < listed.size(); ++i) scores[start + listed[i].place] = sorted_scores[start + i];
  }
}

}  // namespace kith
