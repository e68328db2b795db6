// Cannistraci's family. The inner nodes of a pair's paths of 2 or 3 steps are its local community. The score sums,
// over those paths, the geometric mean of a term for each inner node. A term needs only counts of links, so at
// length 2 a whole row is found from sets of bits (whole_row.hpp); otherwise each pair's community is listed
// (one_pair.hpp). The formula has:
//
//   static double term(double internal, double external, double degree);     links within and out of the community
//   unsigned length;                                                         optional: 2 or 3
//   static double scale(double sum, double paths);                           optional
#pragma once

#include <kith/detail/community/one_pair.hpp>
#include <kith/detail/community/whole_row.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/sdk/index.hpp>

namespace kith {

template <class Formula>
concept CommunityFormula = requires(const Formula formula, double x, unsigned length) {
  x = Formula::term(x, x, x);
  requires KITH_OPTIONAL(Formula::length, length = formula.length);
  requires KITH_OPTIONAL(Formula::scale, x = Formula::scale(x, x));
};

template <class Formula>
class LocalCommunity {
  static_assert(CommunityFormula<Formula>, "the formula needs the members that head local_community.hpp");

 public:
  using Definition = Formula;

  struct Scratch {
    explicit Scratch(const LocalCommunity& index)
        : pair(index.graph_, index.simd_),
          row(index.graph_, index.hubs_),
          product(index.graph_, index.simd_),
          reached(index.simd_) {}
    community::OnePair<Formula> pair;
    community::WholeRow<Formula> row;
    SparseProduct product;
    RowList reached;
    std::vector<Node> targets;
    std::vector<double> scores;
  };

  LocalCommunity(Host host, Graph graph, Sweep sweep) : host_(host), graph_(graph), simd_(host.vector_bits()) {
    host.require_scratch(13.0 * graph.nodes() + SparseProduct::bytes(graph.nodes()), "a row of communities");
    for ([[maybe_unused]] const Formula& formula : formulas_of<Formula>(graph, sweep)) {
      groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
      lengths_.push_back(2);
      if constexpr (requires { formula.length; }) lengths_.back() = formula.length;
    }
    if (std::ranges::max(lengths_) == 2) hubs_ = Hubs(Hubs::End{graph});
    if (hubs_.any()) score_shared_hubs();
  }

  Reach reach() const { return {std::ranges::max(lengths_), hubs_.class_count(), hubs_.classes(), groups_}; }

  void score_classes(unsigned /*point*/, unsigned node_class, std::span<double> scores) const {
    std::copy_n(&far_scores_[node_class * scores.size()], scores.size(), scores.data());
  }

  void score_pairs(Scratch& scratch, std::span<const Pair> pairs, PairScores scores) const {
    for (const unsigned point : groups_) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        graph_.prefetch_ahead(pairs, i);
        scores(point, i) = score(scratch, pairs[i], lengths_[point]);
      }
    }
  }

  void score_rows(Scratch& scratch, const Rows& rows) const {
    graph_.prefetch_paths(rows.sources());
    for (unsigned source = 0; source < rows.sources().size(); ++source) {
      const Node x = rows.sources()[source];
      const Node limit = rows.earlier_only() ? x : graph_.nodes();
      for (const unsigned point : groups_) {
        scratch.targets.clear();
        scratch.scores.clear();
        const auto take = [&scratch](Node y, double sum, double paths) {
          scratch.targets.push_back(y);
          scratch.scores.push_back(scaled(sum, paths));
        };
        if (lengths_[point] == 2 && graph_.degree(x) <= costs::most_bitset_degree) {
          with_vectors(simd_, [&](auto /*width*/) { scratch.row.score(x, limit, take); });  // for its popcount
        } else {
          score_one_by_one(scratch, x, limit, lengths_[point]);
        }
        rows.open_row(point, source, scratch.targets);
        rows.put(point, scratch.scores.data());
      }
    }
  }

 private:
  static double scaled(double sum, [[maybe_unused]] double paths) {
    if constexpr (requires { Formula::scale(sum, paths); }) return Formula::scale(sum, paths);
    return sum;
  }

  void score_shared_hubs() {
    community::OnePair<Formula> pair(graph_, simd_);
    std::map<std::uint64_t, double> known{{0, 0}};
    for (unsigned a = 0; a < hubs_.class_count(); ++a) {
      for (unsigned b = 0; b < hubs_.class_count(); ++b) {
        const auto [shared, is_new] = known.try_emplace(hubs_.around(a) & hubs_.around(b));
        if (is_new) {
          std::vector<Node> inner;
          for (std::uint64_t left = shared->first; left != 0; left &= left - 1)
            inner.push_back(hubs_.nodes()[static_cast<unsigned>(std::countr_zero(left))]);
          std::ranges::sort(inner);
          shared->second = scaled(pair.over_neighbours(inner), static_cast<double>(inner.size()));
        }
        far_scores_.push_back(shared->second);
      }
    }
  }

  double score(Scratch& scratch, Pair pair, unsigned length) const {
    if (length > 2 || graph_.degree(pair.source) > 10'000) host_.stop_if_cancelled();
    const auto [sum, paths] = scratch.pair.sum_and_paths(pair.source, pair.target, length);
    return scaled(sum, paths);
  }

  void score_one_by_one(Scratch& scratch, Node x, Node limit, unsigned length) const {
    scratch.targets.assign(graph_.neighbours(x).begin(), graph_.neighbours(x).end());
    std::erase_if(scratch.targets, [&](Node z) { return hubs_.contains(z); });
    for (unsigned step = 2; step <= length; ++step) {
      const Terms from{scratch.targets, nullptr, step == length ? limit : graph_.nodes()};
      scratch.product.start({&from, 1}, {});
      scratch.product.finish(scratch.reached);
      scratch.targets.assign(scratch.reached[0].nodes.begin(), scratch.reached[0].nodes.end());
    }
    std::erase_if(scratch.targets, [&](Node y) { return y == x || graph_.linked(x, y); });
    for (const Node y : scratch.targets) scratch.scores.push_back(score(scratch, {x, y}, length));
  }

  Host host_;
  Graph graph_;
  Simd simd_;
  std::vector<unsigned> lengths_;
  std::vector<std::uint32_t> groups_;  // each point is a group of its own
  Hubs hubs_;
  std::vector<double> far_scores_;  // by pair of classes
};

}  // namespace kith
