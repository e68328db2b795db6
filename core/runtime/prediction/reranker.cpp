#include "reranker.hpp"

#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <cmath>

namespace kith {
namespace {

void append(Pairs& pairs, std::span<const Prediction> proposed) {
  for (const Prediction& prediction : proposed) pairs.push_back(prediction.pair);
}

void drop_repeats(Pairs& pairs) {
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

std::vector<Prediction> best_of(std::span<const Pair> pairs, const double* scores, std::size_t count) {
  if (count == 0 || pairs.empty()) return {};
  Shortlist list(std::min(count, pairs.size()), {{0, 0}, -HUGE_VAL}, 128);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (scores[i] != 0 && scores[i] != no_score) list.offer({pairs[i], scores[i]});
  }
  const std::span<const Prediction> best = list.take();
  return {best.begin(), best.end()};
}

}  // namespace

Reranker::Reranker(const PreparedIndex& index, std::span<const std::string> proposers, const Resources& resources,
                   std::uint64_t seed)
    : index_(index) {
  Catalogue catalogue = index.plugin().catalogue();
  for (const std::string& text : proposers) {
    const Spec spec = parse_spec(catalogue, Kind::index, text);
    searches_.emplace_back(proposers_.emplace_back(*spec.plugin, index.nodes(), index.graph(),
                                                   std::span(&spec.values, 1), resources, seed));
  }
}

std::string Reranker::caveat() const {
  std::vector<std::string> names;
  for (const PreparedIndex& proposer : proposers_) {
    if (std::ranges::count(names, proposer.plugin().name()) == 0) names.push_back(proposer.plugin().name());
  }
  return fmt::format("the list is not exact: within its budget, {} reranks the best candidates of {}",
                     index_.plugin().name(), joined(names));
}

std::vector<Prediction> Reranker::top(
    std::size_t count, const std::function<std::vector<Prediction>(const PreparedIndex&, std::size_t)>& propose,
    const Resources& resources) const {
  Pairs pairs;
  for (const PreparedIndex& proposer : proposers_) append(pairs, propose(proposer, depth_overall(count)));
  drop_repeats(pairs);
  return best_of(pairs, score(index_, pairs, resources).data(), count);
}

std::vector<Prediction> Reranker::top_for(Node x, std::size_t count, const Resources& resources) const {
  Pairs pairs;
  for (const NodeSearch& search : searches_) append(pairs, search.best_for(x, depth_for_node(count), resources));
  drop_repeats(pairs);
  Buffer<double> scores(pairs.size());
  score_here(index_, pairs, scores.data());
  return best_of(pairs, scores.data(), count);
}

void Reranker::top_for_each(std::span<const Node> nodes, std::size_t count, const EdgeList& excluded,
                            const Resources& resources, const Predictor::Take& take) const {
  const std::size_t depth = depth_for_node(count);
  const std::size_t window = std::max<std::size_t>(1'000'000 / depth, 1);
  for (std::size_t first = 0; first < nodes.size(); first += window) {
    const std::span<const Node> sources = nodes.subspan(first, std::min(window, nodes.size() - first));
    std::vector<Pairs> of_source(sources.size());
    for (const PreparedIndex& proposer : proposers_) {
      auto next = of_source.begin();
      top_for_each_node(proposer, sources, depth, excluded, resources,
                        [&](std::span<const Prediction> list) { append(*next++, list); });
    }
    Pairs all;
    for (Pairs& pairs : of_source) {
      drop_repeats(pairs);
      all.insert(all.end(), pairs.begin(), pairs.end());
    }
    const Buffer<double> scores = score(index_, all, resources);
    const double* next = scores.data();
    for (const Pairs& pairs : of_source) take(best_of(pairs, std::exchange(next, next + pairs.size()), count));
  }
}

}  // namespace kith
