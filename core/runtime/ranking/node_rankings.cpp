// The exact rank of each node's test edges among that node's non-edges.
//
// A node's row holds all that its ranking needs, the scores of its test edges too, so each row is asked for once. The
// scores of its non-edges pile up until the row ends, and are then compared with those few. Zeros and far pairs are
// counted by subtraction. Where only the first K places matter, a pile is cut back to its K best and their ties
// whenever it has doubled. The last of those is a bar, which discards nearly all of the rest of the row.
#include "node_rankings.hpp"

#include <kith/detail/entries.hpp>
#include <kith/sdk/tiles.hpp>

#include <algorithm>

#include "scoring/row_scanner.hpp"

namespace kith {
namespace {

// The scores of one node at one point.
struct Pile {
  Buffer<double> positives;  // beside the node's test edges; NaN until one is delivered
  Buffer<double> negatives;  // none is 0
  double bar = -HUGE_VAL;
  std::size_t next_cut = 0;

  void start(std::size_t test_edges, std::uint64_t depth) {
    positives.assign(test_edges, unset);
    negatives.clear();
    bar = -HUGE_VAL;
    next_cut = depth > SIZE_MAX / 4 ? SIZE_MAX : 2 * depth + 16;
  }

  // The bar stays down unless it passes 0, since the zeros are all that the pile lacks.
  void cut_if_due(std::uint64_t depth) {
    if (negatives.size() < next_cut) return;
    const auto last = negatives.begin() + static_cast<std::ptrdiff_t>(depth - 1);
    std::nth_element(negatives.begin(), last, negatives.end(), std::greater<>());
    if (*last > 0) bar = *last * (1 - 4 * tie_tolerance);
    negatives.erase(std::remove_if(last, negatives.end(), [this](double score) { return score < bar; }),
                    negatives.end());
    next_cut = 2 * negatives.size() + 16;
  }
};

// What all threads read.
struct NodeQuestion {
  NodeQuestion(const PreparedIndex& index, const Split& split, std::uint64_t most, const Resources& resources)
      : depth(most),
        test(split.nodes->count(), split.test),
        excluded(split.nodes->count(), EdgeList(concatenated(split.held_out(), index.unscored()), resources)),
        unscored(split.nodes->count(), index.unscored()),
        in_class(index.reach().class_count()) {
    const Nodes& nodes = *split.nodes;
    for (Node y = nodes.bipartite() ? nodes.first_side() : 0; y < nodes.count(); ++y)
      ++in_class[index.reach().class_of(y)];
    held_out = split.validation.empty() ? test : OwnedGraph(nodes.count(), split.held_out());
  }

  std::uint64_t depth;
  OwnedGraph test, held_out, excluded, unscored;
  std::vector<std::uint64_t> in_class;  // the targets
};

class NodeRanker : RowScanner {
 public:
  NodeRanker(const PreparedIndex& index, const NodeQuestion& question)
      : RowScanner(index, question.excluded.view()),
        question_(question),
        test_(question.test.view()),
        classes_(reach().class_count()),
        piles_(std::size_t{index.points()} * lanes),
        delivered_(reach().has_classes() ? reach().groups().size() * lanes * classes_ : 0),
        far_scores_(classes_),
        passing_(index.vector_bits()) {}

  // Fills the rankings at `places`, for each point.
  void rank(std::span<const Node> sources, std::span<const Node> places, std::span<SmallRankings> rankings) {
    for (unsigned point = 0; point < index().points(); ++point) {
      for (unsigned lane = 0; lane < sources.size(); ++lane)
        pile(point, lane).start(test_.degree(sources[lane]), question_.depth);
    }
    std::ranges::fill(delivered_, 0);
    scan(sources, false);
    for (unsigned lane = 0; lane < sources.size(); ++lane) {
      count_candidates(sources[lane]);
      for (unsigned point = 0; point < index().points(); ++point) finish(point, lane, rankings[point], places[lane]);
    }
  }

 private:
  // Of a test edge in the open block.
  struct Place {
    std::size_t in_block, in_pile;
    unsigned lane;
  };

  Pile& pile(unsigned point, unsigned lane) { return piles_[point * lanes + lane]; }
  Node* delivered(unsigned group, unsigned lane) { return &delivered_[(group * lanes + lane) * classes_]; }
  bool is_candidate(unsigned lane, Node y) const { return (ruled_out(y) >> lane & 1U) == 0; }

  bool also_wants(Pair pair) const override { return test_.linked(pair.source, pair.target); }

  void open(const kith_block& block) override {
    const std::span<const Node> targets(block.targets, block.target_count);
    const unsigned in_block = ((1U << block.source_count) - 1) << block.first_source;
    grow(places_, targets.size() + lanes);
    tests_.clear();
    for (const std::uint32_t t : std::span(places_).first(places_ruled_out(targets, in_block, places_.data()))) {
      for (unsigned left = ruled_out(targets[t]) & in_block; left != 0; left &= left - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(left));
        const std::span<const Node> own = test_.neighbours(source(lane));
        const std::size_t place = Graph::count_below(own, targets[t]);
        if (place < own.size() && own[place] == targets[t])
          tests_.push_back({std::size_t{t} * block.source_count + lane - block.first_source, place, lane});
      }
    }
    for (unsigned lane = block.first_source; reach().has_classes() && lane < block.first_source + block.source_count;
         ++lane) {
      Node* const counts = delivered(block.group, lane);
      for (const Node y : targets) counts[reach().class_of(y)] += is_candidate(lane, y) ? 1 : 0;
    }
  }

  void put(const kith_block& block, unsigned point, const double* scores) override {
    for (const auto [in_block, in_pile, lane] : tests_) {
      const Pair pair{source(lane), test_.neighbours(source(lane))[in_pile]};
      const bool is_scored = !question_.unscored.view().linked(pair.source, pair.target);
      if (is_scored && !std::isfinite(scores[in_block])) throw index().not_finite(scores[in_block], pair);
      pile(point, lane).positives[in_pile] = scores[in_block];
    }
    constexpr std::size_t piece = 256;  // short, so that the bars rise on the way
    for (std::size_t first = 0; first < block.target_count; first += piece) {
      const std::span<const Node> targets(block.targets + first,
                                          std::min<std::size_t>(piece, block.target_count - first));
      block.source_count == 1 ? put_row(point, block.first_source, targets, scores + first)
                              : put_tile(point, block, targets, scores + first * block.source_count);
      for (unsigned column = 0; column < block.source_count; ++column)
        pile(point, block.first_source + column).cut_if_due(question_.depth);
    }
  }

  void put_row(unsigned point, unsigned lane, std::span<const Node> targets, const double* scores) {
    passing_.clear();
    passing_.append_passing(targets, scores, {.least = pile(point, lane).bar});
    for (std::size_t i = 0; i < passing_.size(); ++i) offer(point, lane, passing_.nodes()[i], passing_.values()[i]);
  }

  void put_tile(unsigned point, const kith_block& block, std::span<const Node> targets, const double* scores) {
    const std::size_t width = block.source_count;
    std::array<double, lanes> bars{};
    for (unsigned column = 0; column < width; ++column) bars.at(column) = pile(point, block.first_source + column).bar;
    grow(places_, (targets.size() + 1) * lanes);
    const std::size_t count =
        places_passing(scores, targets.size(), {bars.data(), width}, index().vector_bits(), places_.data());
    for (const std::uint32_t place : std::span(places_).first(count)) {
      const unsigned column = place % lanes;
      offer(point, block.first_source + column, targets[place / lanes], scores[place / lanes * width + column]);
    }
  }

  void offer(unsigned point, unsigned lane, Node y, double score) {
    if (!is_candidate(lane, y)) return;
    if (!std::isfinite(score)) throw index().not_finite(score, {source(lane), y});
    pile(point, lane).negatives.push_back(score);
  }

  void count_candidates(Node x) {
    candidates_ = question_.in_class;
    const Nodes& nodes = index().nodes();
    if (!nodes.bipartite() || nodes.directed()) --candidates_[reach().class_of(nodes.other_role(x))];
    for (const Graph& graph : {index().graph(), question_.excluded.view()}) {
      for (const Node y : graph.neighbours(x)) --candidates_[reach().class_of(y)];
    }
  }

  void finish(unsigned point, unsigned lane, SmallRankings& rankings, std::size_t place) {
    const Node x = source(lane);
    Pile& own = pile(point, lane);
    index().score_classes(point, reach().class_of(x), far_scores_);
    const std::uint64_t unscored = question_.excluded.view().degree(x) - question_.held_out.view().degree(x);
    tied_.assign(1, {no_score, unscored});
    std::uint64_t negatives = unscored;
    std::uint64_t near = 0;
    for (unsigned of = 0; of < classes_; ++of) {
      const std::uint64_t in_rows =
          reach().has_classes() ? delivered(reach().group_of(point), lane)[of] : candidates_[of];
      if (in_rows > candidates_[of]) throw index().plugin().misbehaviour("delivers some pairs twice");
      if (!std::isfinite(far_scores_[of]))
        throw index().plugin().misbehaviour("gives a pair of classes a score that is NaN or infinite");
      tied_.push_back({far_scores_[of], candidates_[of] - in_rows});
      near += in_rows;
      negatives += candidates_[of];
    }
    if (own.negatives.size() > near) throw index().plugin().misbehaviour("delivers some pairs twice");
    // Under a bar, what was discarded is no zero; but no place that matters is as low as either.
    tied_.push_back({0, near - own.negatives.size()});
    for (std::size_t i = 0; i < own.positives.size(); ++i) {
      const Node y = test_.neighbours(x)[i];
      if (std::isnan(own.positives[i])) own.positives[i] = far_scores_[reach().class_of(y)];
      if (question_.unscored.view().linked(x, y)) own.positives[i] = no_score;
    }
    rankings.fill(place, own.positives, own.negatives, tied_, negatives, index().vector_bits());
  }

  const NodeQuestion& question_;
  Graph test_;
  std::size_t classes_;
  std::vector<Pile> piles_;
  std::vector<Node> delivered_;  // candidates, for each group, lane and class

  std::vector<Place> tests_;
  std::vector<std::uint64_t> candidates_;  // of one node, in each class
  std::vector<double> far_scores_;
  std::vector<TiedScores> tied_;
  EntryList passing_;
  Buffer<std::uint32_t> places_;
};

}  // namespace

std::vector<Node> asking_nodes(const Nodes& nodes, Graph test) {
  std::vector<Node> asking;
  for (Node x = 0; x < nodes.first_side(); ++x) {
    if (test.degree(x) > 0) asking.push_back(x);
  }
  return asking;
}

SmallRankings rankings_of(std::span<const Node> asking, Graph test) {
  std::vector<std::uint64_t> positives;
  positives.reserve(asking.size());
  for (const Node x : asking) positives.push_back(test.degree(x));
  return SmallRankings(positives);
}

std::vector<SmallRankings> rank_each_node(const PreparedIndex& index, const Split& split, std::uint64_t depth,
                                          const Resources& resources) {
  const double nodes = split.nodes->count();
  const double points = index.points();
  const double piled = std::min(nodes, 4 * static_cast<double>(depth) + 512);
  Job job = index.budget().fit(resources,
                               (64 * points + 48) * static_cast<double>(split.test.size()) + (16 * points + 48) * nodes,
                               12 * lanes * points * piled + 2 * nodes, "the rankings of the nodes");
  const NodeQuestion question(index, split, depth, resources);
  const std::vector<Node> asking = asking_nodes(*split.nodes, question.test.view());
  std::vector<SmallRankings> rankings(index.points(), rankings_of(asking, question.test.view()));
  std::vector<std::unique_ptr<NodeRanker>> rankers(job.resources().threads);
  for_row_batches(index, job, asking,
                  [&](std::span<const Node> sources, std::span<const Node> places, unsigned worker) {
                    if (!rankers[worker]) rankers[worker] = std::make_unique<NodeRanker>(index, question);
                    rankers[worker]->rank(sources, places, rankings);
                  });
  for (SmallRankings& of_point : rankings) of_point.merge(job.executor());
  return rankings;
}

}  // namespace kith
