#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/ranking.hpp>

namespace kith {

class Metric {
 public:
  // The rankings that it is the mean of: one of all pairs, or one for each node or test edge.
  enum class Scope { whole, node, edge };

  // "auc", "precision@100", "recall@test", "recall@20/node", "mrr/edge".
  Metric(Catalogue& catalogue, std::string_view text);

  const std::string& name() const { return name_; }
  const Plugin& plugin() const { return *spec_.plugin; }
  Scope scope() const { return scope_; }
  // Calls visit(ranking, times) for each ranking of its scope that has a non-edge.
  void for_each_ranking(const ExactRanking& all, const std::function<void(const kith_ranking&, double)>& visit) const;
  // A finite value, or an Error.
  double measure(const ExactRanking& ranking) const;
  // How much the value would vary with another sample of as many negatives, out of `non_edges`. It is by the
  // jackknife over 32 random groups, and so itself good to about an eighth. NaN for fewer than two negatives,
  // and for any scope but the whole.
  double standard_error(const ExactRanking& ranking, std::uint64_t non_edges) const;

 private:
  friend RankingsWanted rankings_for(std::span<const Metric> metrics);

  Spec spec_;
  std::string name_;
  bool at_test_ = false;
  Scope scope_ = Scope::whole;
};

RankingsWanted rankings_for(std::span<const Metric> metrics);

}  // namespace kith
