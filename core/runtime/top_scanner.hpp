#pragma once

#include "row_scanner.hpp"
#include "shortlist.hpp"

namespace kith {

// The far scores of an index with classes, arranged so that a row can take its best far pairs and stop.
struct FarScores {
  struct Against {
    double score;
    unsigned node_class;
  };

  explicit FarScores(const PreparedIndex& index);

  std::vector<std::vector<Node>> members;  // of each class, ascending
  std::vector<std::vector<Against>> best_first;
};

enum class Scope {
  each_pair_once,  // the rows hold each pair once, from either end
  chosen_rows,     // whole rows into one list; a pair of two chosen nodes counts from the lower
  each_node,       // a list for each row
};

// What the scanners of one search share.
struct Search {
  Search(const PreparedIndex& prepared, Scope how, std::size_t most, const Edges& excluded_edges);

  const PreparedIndex& index;
  Scope scope;
  std::size_t count;
  double floor;
  OwnedGraph excluded;
  FarScores far;
  std::vector<bool> chosen;
};

// Keeps the best pairs of the rows that one thread scans.
class TopScanner : public RowScanner {
 public:
  explicit TopScanner(const Search& search);

  Shortlist& list(unsigned lane) { return lists_[search_.scope == Scope::each_node ? lane : 0]; }
  // With Scope::each_node: one row's best, whatever the search's own count.
  std::vector<Prediction> best_for(Node x, std::size_t count);

 private:
  void open(const kith_block& block) override;
  void put(const kith_block& block, unsigned point, const double* scores) override;
  void finish_sources() override;

  bool is_candidate(unsigned lane, Node y) const;
  void offer_far_pairs(unsigned lane);

  const Search& search_;
  std::vector<Shortlist> lists_;
  Buffer<Lanes> delivered_;
  std::vector<Node> touched_;
  bool all_chosen_ = std::ranges::all_of(search_.chosen, std::identity());
};

}  // namespace kith
