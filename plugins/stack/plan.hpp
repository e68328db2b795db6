// What stack can afford. Its work is counted from the graph, in seconds of one thread of one machine, so the plan and
// the result are the same on every machine.
#pragma once

#include <optional>

#include "examples/holdouts.hpp"

namespace stack {

class Plan {
 public:
  // Without a budget it takes the usual one, and passes that if the network is too large to do with less.
  Plan(kith::Host host, kith::Graph graph, std::optional<double> budget);

  const Scope& scope() const { return scope_; }
  // What is not given is as much as fits.
  Holdouts holdouts(std::optional<unsigned> folds, std::optional<std::size_t> edges) const;
  // Empty if every pair can be scored.
  const std::string& proposers() const { return proposers_; }
  // What the features are made of, and what more budget would add.
  std::string summary() const;
  void announce(kith::Host host, std::span<const Holdouts> of_points, bool with_trees) const;

 private:
  struct Size;

  void plan_short_paths(const Size& size);
  void plan_attributes(const Size& size);
  void plan_long_paths(kith::Host host, const Size& size);
  void plan_lists(const Size& size);
  // Whether work fits in a share of the budget. If not, `what` it would add is noted.
  bool fits(const char* what, double seconds, double share);
  // The same for a kind of feature, which takes these seconds for each graph.
  bool take(const char* what, double seconds, double share);

  kith::Graph graph_;
  double budget_;
  Scope scope_;
  double graphs_ = 0;                               // that give enough examples, with the whole one
  double graph_seconds_ = 0;                        // to prepare one, and to walk and solve from each of its nodes
  double pair_seconds_ = 0, row_pair_seconds_ = 0;  // then for a likely pair, and for any pair of a whole row
  std::string proposers_;
  std::vector<std::pair<double, const char*>> left_out_;  // with the budget that each needs
};

}  // namespace stack
