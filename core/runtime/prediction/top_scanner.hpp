#pragma once

#include <kith/detail/entries.hpp>

#include "scoring/row_scanner.hpp"
#include "shortlist.hpp"

namespace kith {

// The far scores of an index with classes, arranged so that a row can take its best far pairs and stop.
struct FarScores {
  struct Against {
    double score;
    unsigned node_class;
  };

  FarScores(const PreparedIndex& index, const Resources& resources);

  double best_for(unsigned node_class) const {
    return best_first[node_class].empty() ? -HUGE_VAL : best_first[node_class][0].score;
  }

  std::vector<std::vector<Node>> members;  // of each class, ascending
  std::vector<std::vector<Against>> best_first;

 private:
  void list_members(const PreparedIndex& index);
  void order_scores(const PreparedIndex& index, unsigned node_class);
};

enum class Scope {
  each_pair_once,  // the rows hold each pair once, from either end; far pairs are left out
  chosen_rows,     // whole rows into one list; a pair of two chosen nodes counts from the lower
  each_node,       // a list for each row
  later_pairs,     // whole rows into one list; every pair counts from its lower end
};

// What the scanners of one search share.
struct Search {
  Search(const PreparedIndex& prepared, Scope how, std::size_t most, const EdgeList& excluded_edges,
         const Resources& resources);

  // Where far pairs score 0, such a pair is soon found. Elsewhere a count tells whether there is any.
  bool counts_negatives() const { return index.reach().distance() == 0 && !index.reach().has_classes(); }

  const PreparedIndex& index;
  Scope scope;
  std::size_t count;
  OwnedGraph excluded;  // with no nodes, if no pair is
  FarScores far;
  std::vector<bool> chosen;

  // No pair that ranks after it can be among the best.
  Prediction bar{{0, 0}, -HUGE_VAL};
};

// Keeps the best pairs of the rows that one thread scans.
class TopScanner : public RowScanner {
 public:
  explicit TopScanner(const Search& search);

  Shortlist& list(unsigned lane) { return lists_[search_.scope == Scope::each_node ? lane : 0]; }
  // With Scope::each_node: one row's best, whatever the search's own count.
  std::vector<Prediction> best_for(Node x, std::size_t count);
  // How many candidates of a list that reaches them score below 0, if they are counted. The count starts again.
  std::optional<std::uint64_t> take_negatives(unsigned lane);

 private:
  void open(const kith_block& block) override;
  void put(const kith_block& block, unsigned point, const double* scores) override;
  void finish_sources() override;
  double floor() const override;

  void count_negatives(const kith_block& block, const double* scores);
  void put_row(const kith_block& block, const double* scores);
  void offer_candidates(unsigned lane, std::span<const Node> targets, const double* scores);
  void put_tile(const kith_block& block, const double* scores);
  void offer(unsigned lane, Node y, double score);
  bool is_candidate(unsigned lane, Node y) const;
  void offer_far_pairs(unsigned lane);

  const Search& search_;
  std::vector<Shortlist> lists_;
  std::vector<std::uint64_t> negatives_;  // for each list, or empty
  bool needs_far_pairs_;
  Buffer<Lanes> delivered_;
  Buffer<Node> touched_;
  std::vector<std::pair<Lanes, std::size_t>> blocks_;  // the sources of each, and where its targets end in touched_
  EntryList passing_;
  Buffer<std::uint32_t> places_;
};

}  // namespace kith
