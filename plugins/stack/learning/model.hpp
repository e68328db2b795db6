#pragma once

#include "fallback.hpp"
#include "forest.hpp"
#include "perceptron.hpp"
#include "scaling.hpp"

namespace stack {

// What one point of a sweep has learnt: the mean of a few perceptrons, and of boosted trees if it asks for them. One
// is fitted without each part of the examples, so that every example can check a model that has not seen it.
class Model {
 public:
  struct Settings {
    unsigned trees, depth;
    double missing;
  };
  // For one thread at a time.
  struct Scratch {
    explicit Scratch(std::size_t features)
        : scaled(features + 1), of_trees(Table::most_rows), of_perceptrons(of_trees) {}
    Table scaled;
    kith::Buffer<float> of_trees, of_perceptrons;
  };

  Model(kith::Host host, const Examples& examples, Settings settings);
  Model(Model&&) = default;  // a copy's shares would point at this one's names

  // Call it once, before scoring. `sample` has non-edges of the whole graph.
  void adjust_to(const Examples& sample);

  // For each row, the log odds that it is a link.
  void score(const Table& table, Scratch& scratch, double* scores) const;

  // For a table's first row: how much lower its score would be with a typical non-edge's value of each feature.
  std::vector<kith_diagnostic> raising(const Table& table, Scratch& scratch) const;

  // Each feature's share of the effect on the scores, largest first.
  std::span<const kith_diagnostic> shares() const { return shares_; }
  // The index that it falls back on, or nothing.
  std::string single_index() const { return fallback_.weight() < 0.25 ? "" : names_[fallback_.feature()]; }

 private:
  struct Member {
    Forest trees;
    Perceptron perceptron;
  };

  void find_shares(const Examples& examples);
  void fit(kith::Host host, const Examples& examples, Settings settings);
  // The logarithm of each row's share of links, if a tenth are missing, by the mean of these members.
  void estimate(std::span<const Member> members, const Table& table, Scratch& scratch, double* log_shares) const;

  // With the fallback.
  void mixed(const Table& table, Scratch& scratch, double* log_shares) const;

  kith::Simd simd_;
  double offset_, trees_share_;
  std::vector<std::string> names_;
  Scaling scaling_;
  std::vector<Member> members_;
  Fallback fallback_;
  Odds odds_;
  std::vector<float> typical_;
  std::vector<kith_diagnostic> shares_;
};

}  // namespace stack
