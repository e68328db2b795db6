#include "top_scanner.hpp"

#include <cmath>

#include "list_order.hpp"
#include "selection.hpp"

namespace kith {

FarScores::FarScores(const PreparedIndex& index, const Resources& resources) {
  if (!index.reach().has_classes()) return;
  const unsigned classes = index.reach().class_count();
  index.budget().fit(resources, 16.0 * classes * classes, 0, "the scores of the classes");
  members.resize(classes);
  best_first.resize(classes);
  // A thread would cost more than a small network's work.
  const bool is_large = index.graph().nodes() + std::uint64_t{classes} * classes > 100'000;
  parallel_for(is_large ? resources : resources.with_threads(1), classes + 1,
               [&](std::uint64_t task, unsigned /*worker*/) {
                 task == 0 ? list_members(index) : order_scores(index, static_cast<unsigned>(task - 1));
               });
}

void FarScores::list_members(const PreparedIndex& index) {
  std::vector<Node> sizes(members.size());
  for (Node x = 0; x < index.graph().nodes(); ++x) ++sizes[index.reach().class_of(x)];
  for (std::size_t node_class = 0; node_class < members.size(); ++node_class)
    members[node_class].reserve(sizes[node_class]);
  for (Node x = 0; x < index.graph().nodes(); ++x) members[index.reach().class_of(x)].push_back(x);
}

void FarScores::order_scores(const PreparedIndex& index, unsigned node_class) {
  std::vector<double> scores(best_first.size());
  index.score_classes(0, node_class, scores);
  std::vector<Against>& row = best_first[node_class];
  for (unsigned other = 0; other < scores.size(); ++other) {
    if (!std::isfinite(scores[other]))
      throw index.plugin().misbehaviour("gives a pair of classes a score that is NaN or infinite");
    if (scores[other] != 0) row.push_back({scores[other], other});
  }
  std::ranges::stable_sort(row, std::greater<>(), &Against::score);
}

Search::Search(const PreparedIndex& prepared, Scope how, std::size_t most, const EdgeList& excluded_edges,
               const Resources& resources)
    : index(prepared),
      scope(how),
      count(std::max<std::uint64_t>(1, std::min<std::uint64_t>(most, index.nodes().pair_count()))),
      far(index, resources) {
  if (!index.unscored().empty()) {
    excluded = OwnedGraph(index.graph().nodes(), EdgeList(concatenated(excluded_edges, index.unscored()), resources));
  } else if (!excluded_edges.empty()) {
    excluded = OwnedGraph(index.graph().nodes(), excluded_edges);
  }
}

TopScanner::TopScanner(const Search& search)
    : RowScanner(search.index, search.excluded.view()),
      search_(search),
      lists_(search.scope == Scope::each_node ? KITH_MAX_SOURCES : 1,
             Shortlist(search.count, search.bar, index().vector_bits())),
      negatives_(search.counts_negatives() ? lists_.size() : 0),
      needs_far_pairs_(reach().has_classes() && search.scope != Scope::each_pair_once),
      delivered_(needs_far_pairs_ && reach().has_near_pairs() ? index().graph().nodes() : 0, 0),
      passing_(index().vector_bits()) {}

std::vector<Prediction> TopScanner::best_for(Node x, std::size_t count) {
  list(0).keep(std::min<std::size_t>(count, index().graph().nodes()));
  scan({&x, 1}, false);
  const std::span<const Prediction> taken = list(0).take();
  std::vector<Prediction> best(taken.begin(), taken.end());
  level_ties(best);
  place_zeros(best, search_, count, {&x, 1}, take_negatives(0));
  return best;
}

std::optional<std::uint64_t> TopScanner::take_negatives(unsigned lane) {
  return negatives_.empty() ? std::nullopt : std::optional(std::exchange(negatives_[lane], 0));
}

void TopScanner::count_negatives(const kith_block& block, const double* scores) {
  for (unsigned column = 0; column < block.source_count; ++column) {
    const unsigned lane = block.first_source + column;
    if (list(lane).bar() >= 0) continue;
    std::uint64_t& count = negatives_[search_.scope == Scope::each_node ? lane : 0];
    for (std::size_t row = 0; row < block.target_count; ++row)
      count += scores[row * block.source_count + column] < 0 && is_candidate(lane, block.targets[row]) ? 1 : 0;
  }
}

double TopScanner::floor() const {
  return search_.scope == Scope::each_node || lists_[0].bar() < 0 ? -HUGE_VAL : lists_[0].bar();
}

void TopScanner::open(const kith_block& block) {
  if (!needs_far_pairs_) return;
  // A far pair is mostly out of the running once its row is in, so the targets are only kept, and marked if need be.
  const auto sources = static_cast<Lanes>(((1U << block.source_count) - 1) << block.first_source);
  touched_.insert(touched_.end(), block.targets, block.targets + block.target_count);
  blocks_.emplace_back(sources, touched_.size());
}

void TopScanner::put(const kith_block& block, unsigned /*point*/, const double* scores) {
  block.source_count == 1 ? put_row(block, scores) : put_tile(block, scores);
  if (!negatives_.empty()) count_negatives(block, scores);
}

// A node's list that has no bar yet guesses one from the row itself, and starts again if too few reach it.
void TopScanner::put_row(const kith_block& block, const double* scores) {
  const unsigned lane = block.first_source;
  const std::span<const Node> targets(block.targets, block.target_count);
  Shortlist& best = list(lane);
  // The source and its neighbours are no candidates, and may score highest.
  const std::size_t rank = std::min(best.count() + index().graph().degree(source(lane)) + 1, few - few / 4);
  if (search_.scope == Scope::each_node && best.empty() && best.is_short() &&
      targets.size() >= std::max(few, 2 * rank)) {
    if (const auto place = guess_at_rank(targets, scores, rank, index().vector_bits())) {
      const Prediction guess{{source(lane), targets[*place]}, scores[*place]};
      keep_reaching(targets, scores, below_its_ties(guess.score), guess, passing_);
      offer_candidates(lane, passing_.node_span(), passing_.values());
      if (best.is_full_by(guess)) return;
      best.take();
    }
  }
  if (best.bar() == -HUGE_VAL) return offer_candidates(lane, targets, scores);
  // Few pairs pass a bar, and only those are looked at.
  passing_.clear();
  passing_.append_passing(targets, scores, {.least = best.bar()});
  if (passing_.size() > 0) offer_candidates(lane, passing_.node_span(), passing_.values());
}

void TopScanner::offer_candidates(unsigned lane, std::span<const Node> targets, const double* scores) {
  const bool all_finite = keep_candidates(targets, scores, lane, passing_);
  const Entries entries = passing_.entries();
  if (all_finite && search_.scope == Scope::each_node) return list(lane).offer_row(source(lane), entries);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (is_candidate(lane, entries.nodes[i])) offer(lane, entries.nodes[i], entries.values[i]);
  }
}

void TopScanner::put_tile(const kith_block& block, const double* scores) {
  const std::size_t width = block.source_count;
  // Short pieces, so that the bars rise on the way.
  for (std::size_t first = 0, piece = 16; first < block.target_count;
       first += std::exchange(piece, std::min<std::size_t>(2 * piece, 128))) {
    const std::size_t count = std::min<std::size_t>(piece, block.target_count - first);
    std::array<double, KITH_MAX_SOURCES> bars{};
    for (unsigned column = 0; column < width; ++column) bars.at(column) = list(block.first_source + column).bar();
    grow(places_, (count + 1) * KITH_MAX_SOURCES);
    const double* const part = scores + first * width;
    for (const std::uint32_t place : std::span(places_).first(
             places_passing(part, count, {bars.data(), width}, index().vector_bits(), places_.data()))) {
      const unsigned column = place % KITH_MAX_SOURCES;
      const unsigned row = place / KITH_MAX_SOURCES;
      const Node y = block.targets[first + row];
      if (is_candidate(block.first_source + column, y))
        offer(block.first_source + column, y, part[row * width + column]);
    }
  }
}

void TopScanner::offer(unsigned lane, Node y, double score) {
  const Pair pair{source(lane), y};
  if (!std::isfinite(score)) throw index().not_finite(score, pair);
  list(lane).offer({search_.scope == Scope::each_pair_once ? ordered(pair) : pair, score});
}

bool TopScanner::is_candidate(unsigned lane, Node y) const {
  if (search_.scope == Scope::chosen_rows && y < source(lane) && search_.chosen[y]) return false;
  if (search_.scope == Scope::later_pairs && y < source(lane)) return false;
  return (ruled_out(y) >> lane & 1U) == 0;
}

void TopScanner::finish_sources() {
  if (!needs_far_pairs_) return;
  unsigned hopeful = 0;
  for (unsigned lane = 0; lane < source_count(); ++lane) {
    if (!blocks_.empty() && search_.scope == Scope::each_node) list(lane).settle();
    if (search_.far.best_for(reach().class_of(source(lane))) >= list(lane).bar()) hopeful |= 1U << lane;
  }
  const auto mark = [&](bool delivered) {
    std::size_t begin = 0;
    for (const auto& [sources, end] : blocks_) {
      for (std::size_t i = std::exchange(begin, end); i < end && (sources & hopeful) != 0; ++i)
        delivered_[touched_[i]] = delivered ? delivered_[touched_[i]] | sources : 0;
    }
  };
  mark(true);
  for (unsigned left = hopeful; left != 0; left &= left - 1)
    offer_far_pairs(static_cast<unsigned>(std::countr_zero(left)));
  mark(false);
  touched_.clear();
  blocks_.clear();
}

// They come best first, so the row is done once `count` have been offered, and a tie with the last is through.
void TopScanner::offer_far_pairs(unsigned lane) {
  const Node x = source(lane);
  const Nodes& nodes = index().nodes();
  const bool on_first = x < nodes.first_side();
  const Node end = on_first ? nodes.count() : nodes.first_side();
  const Node begin =
      std::max(nodes.bipartite() && on_first ? nodes.first_side() : 0, search_.scope == Scope::later_pairs ? x : 0);
  std::size_t offered = 0;
  double last = HUGE_VAL;
  for (const auto [score, node_class] : search_.far.best_first[reach().class_of(x)]) {
    if (score < list(lane).bar() || (offered >= list(lane).count() && tie_class(score) < tie_class(last))) return;
    last = score;
    const std::vector<Node>& members = search_.far.members[node_class];
    const std::size_t enough = offered + list(lane).count();
    for (auto y = begin == 0 ? members.begin() : std::ranges::lower_bound(members, begin);
         y != members.end() && *y < end && offered < enough; ++y) {
      if ((!delivered_.empty() && (delivered_[*y] >> lane & 1U) != 0) || !is_candidate(lane, *y)) continue;
      if (!list(lane).offer({{x, *y}, score})) break;
      ++offered;
    }
  }
}

}  // namespace kith
