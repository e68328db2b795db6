// With times, the newest edges stand for the next ones, and the trial counts them in its answer.
//
// Random edges cannot be counted so. The links that are really missing are among the trial's candidates too, and take
// places in its answer that count as misses: where nearly every row is right, half would seem wrong. So the answer is
// made of real candidates alone. A held-out edge is like a missing link, and one that beats the answer's last row shows
// that a missing link would be in the answer.
#include "trial.hpp"

#include <algorithm>

namespace kith {
namespace {

// Of this many rows, no more can be links than there are rows, however many held-out edges score as they do.
constexpr std::size_t rows_in_group = 30;

struct Row {
  Prediction prediction;
  std::size_t place;  // in its list
};

}  // namespace

TrialRound::TrialRound(Split split, bool is_forecast, const Request& request, const Resources& resources)
    : nodes_(split.nodes),
      train_(std::make_shared<const OwnedGraph>(std::move(split.train))),
      test_(nodes_->count(), split.test),
      is_forecast_(is_forecast),
      request_(request),
      resources_(resources),
      excluded_(concatenated(request.excluded, is_forecast ? std::span<const Pair>() : split.test), resources) {
  const auto known = static_cast<double>(train_->view().edges() + (is_forecast ? 0 : split.test.size()));
  links_for_each_hit_ = known * request.missing / (1 - request.missing) / static_cast<double>(split.test.size());
}

std::size_t TrialRound::depth() const {
  return request_.per_node ? request_.count : std::max<std::size_t>(request_.count, 200);
}

// Calls take(list, i), where a node's own list is that of request_.nodes[i].
void TrialRound::ask(const Predictor& predictor, const Take& take) const {
  if (!request_.per_node) {
    return take(request_.nodes.empty() ? predictor.top(depth(), excluded_)
                                       : predictor.top_of(request_.nodes, depth(), excluded_),
                0);
  }
  std::size_t next = 0;
  predictor.top_for_each(
      request_.nodes, depth(), [&](std::span<const Prediction> list) { take(list, next++); }, excluded_);
}

void TrialRound::add_row(TrialRecord& record, std::size_t place, double score, double chance) const {
  record.merit += chance / (1 + static_cast<double>(place) / static_cast<double>(request_.count));
  record.rows += place < request_.count ? 1 : 0;
  record.seen.push_back({score, is_forecast_ ? chance : 0, 1});
}

TrialRecord TrialRound::count_new_links(const Predictor& predictor) const {
  TrialRecord record;
  ask(predictor, [&](std::span<const Prediction> list, std::size_t /*i*/) {
    for (std::size_t place = 0; place < list.size(); ++place)
      add_row(record, place, list[place].score,
              test_.view().linked(list[place].pair.source, list[place].pair.target) ? links_for_each_hit_ : 0);
  });
  return record;
}

TrialRecord TrialRound::estimate_missing_links(const Predictor& predictor) const {
  // The held-out edges that the question is about, as its lists would spell them.
  Pairs held;
  std::vector<std::size_t> starts{0};
  std::vector<bool> is_asked(nodes_->count(), request_.nodes.empty());
  for (const Node x : request_.nodes) is_asked[x] = true;
  for (Node i = 0; i < (request_.nodes.empty() ? nodes_->count() : request_.nodes.size()); ++i) {
    const Node x = request_.nodes.empty() ? i : request_.nodes[i];
    for (const Node y : test_.view().neighbours(x)) {
      if (request_.per_node || y > x || !is_asked[y]) held.push_back({x, y});
    }
    if (request_.per_node) starts.push_back(held.size());
  }
  if (!request_.per_node) starts.push_back(held.size());
  const Buffer<double> scores = predictor.score(held);

  std::vector<Row> rows;
  std::vector<Prediction> hits;
  ask(predictor, [&](std::span<const Prediction> list, std::size_t i) {
    for (std::size_t place = 0; place < list.size(); ++place) rows.push_back({list[place], place});
    for (std::size_t edge = starts[i]; edge < starts[i + 1]; ++edge) {
      const Prediction hit{held[edge], scores[edge]};
      if ((list.size() < depth() && hit.score > 0) || (!list.empty() && ranks_before(hit, list.back())))
        hits.push_back(hit);
    }
  });
  std::ranges::sort(rows, ranks_before, &Row::prediction);
  std::ranges::sort(hits, ranks_before);
  TrialRecord record;
  for (const Prediction& hit : hits) record.seen.push_back({hit.score, links_for_each_hit_, 0});
  auto next_hit = hits.begin();
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    end = rows.size() - first < 2 * rows_in_group ? rows.size() : first + rows_in_group;
    const auto after =
        end == rows.size() ? hits.end() : std::ranges::lower_bound(hits, rows[end - 1].prediction, ranks_before);
    const double links = links_for_each_hit_ * static_cast<double>(after - std::exchange(next_hit, after));
    for (std::size_t row = first; row < end; ++row)
      add_row(record, rows[row].place, rows[row].prediction.score,
              std::min(1.0, links / static_cast<double>(end - first)));
  }
  return record;
}

TrialRecord TrialRound::measure(const Spec& spec, std::uint64_t seed) const {
  const Predictor predictor(nodes_, train_, spec, {spec.plugin->catalogue(), resources_, seed});
  return is_forecast_ ? count_new_links(predictor) : estimate_missing_links(predictor);
}

}  // namespace kith
