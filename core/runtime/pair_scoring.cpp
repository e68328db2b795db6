// Scores a list of pairs on all threads.
#include <kith/runtime/prepared_index.hpp>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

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
  boost::sort::pdqsort_branchless(by_degree.begin(), by_degree.end());
  std::vector<bool> is_source(nodes);
  for (const auto [degree, x] : by_degree) {
    if (is_source[x]) continue;
    for (const Node y : graph.neighbours(x)) is_source[y] = true;
  }
  return is_source;
}

}  // namespace

Buffer<double> PreparedIndex::score(std::span<const Pair> pairs) const {
  require_memory(16 * static_cast<double>(pairs.size() * points_), resources().memory, "the scores of the pairs");
  Buffer<double> scores(pairs.size() * points_);
  if (reach_.order != nullptr) {
    score_by_source(pairs, scores.data());
  } else {
    std::vector<std::size_t> task_starts;
    for (std::size_t start = 0; start < pairs.size(); start += 1024) task_starts.push_back(start);
    score_as_listed(pairs, task_starts, scores.data());
  }
  const auto bad = std::find_if(scores.begin(), scores.end(), [](double score) { return !std::isfinite(score); });
  if (bad != scores.end()) throw not_finite(*bad, pairs[static_cast<std::size_t>(bad - scores.begin()) % pairs.size()]);
  return scores;
}

void PreparedIndex::score_as_listed(std::span<const Pair> pairs, std::span<const std::size_t> task_starts,
                                    double* scores) const {
  std::vector<std::optional<Scratch>> scratches(resources().threads);
  std::vector<Buffer<double>> results(resources().threads);
  parallel_for(resources(), task_starts.size(), [&](std::uint64_t task, unsigned worker) {
    const std::size_t start = task_starts[task];
    const std::size_t count = (task + 1 < task_starts.size() ? task_starts[task + 1] : pairs.size()) - start;
    if (!scratches[worker]) scratches[worker] = scratch();
    grow(results[worker], count * points_);
    score_pairs(*scratches[worker], pairs.subspan(start, count), results[worker].data());
    for (std::size_t point = 0; point < points_; ++point) {
      std::copy_n(&results[worker][point * count], count, scores + point * pairs.size() + start);
    }
  });
}

void PreparedIndex::score_by_source(std::span<const Pair> pairs, double* scores) const {
  struct Listed {
    Node source_position, target;
    std::size_t place;
  };
  const std::vector<bool> is_source = choose_sources(pairs, graph_.node_count, resources());
  Buffer<Listed> listed(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [x, y] = ordered(pairs[i]);
    listed[i] = is_source[x] ? Listed{position_of(x), y, i} : Listed{position_of(y), x, i};
  }
  boost::sort::pdqsort_branchless(listed.begin(), listed.end(), [](const Listed& a, const Listed& b) {
    return Pair{a.source_position, a.target} < Pair{b.source_position, b.target};
  });

  Pairs sorted(pairs.size());
  std::vector<std::size_t> task_starts;
  std::size_t sources = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    sorted[i] = {node_at(listed[i].source_position), listed[i].target};
    const bool new_source = i == 0 || sorted[i].source != sorted[i - 1].source;
    if (new_source && sources++ % KITH_MAX_SOURCES == 0) task_starts.push_back(i);
  }
  Buffer<double> sorted_scores(pairs.size() * points_);
  score_as_listed(sorted, task_starts, sorted_scores.data());
  for (std::size_t start = 0; start < sorted_scores.size(); start += pairs.size()) {
    for (std::size_t i = 0; i < pairs.size(); ++i) scores[start + listed[i].place] = sorted_scores[start + i];
  }
}

}  // namespace kith
