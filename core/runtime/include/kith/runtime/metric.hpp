#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/ranking.hpp>

namespace kith {

class Metric {
 public:
  // "auc", "precision@100", "recall@test".
  Metric(Catalogue& catalogue, std::string_view text);

  const std::string& name() const { return name_; }
  const Plugin& plugin() const { return *spec_.plugin; }
  // A finite value, or an Error.
  double measure(const ExactRanking& ranking) const;
  // How much the value would vary with another sample of as many negatives, out of `non_edges`. It is by the
  // jackknife over 32 random groups, and so itself good to about an eighth. NaN for fewer than two negatives.
  double standard_error(const ExactRanking& ranking, std::uint64_t non_edges) const;

 private:
  Spec spec_;
  std::string name_;
  bool at_test_ = false;
};

}  // namespace kith
