// One round of a trial, for any Predictor.
#pragma once

#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/split.hpp>

namespace kith {

struct TrialRecord {
  double rows = 0;  // of the answers
  double merit =
      0;  // the links expected in a longer list, later rows counting less, which varies less than one cut-off
  std::vector<detail::Calibration::Seen> seen =
      {};  // the rows of that list, and the held-out edges that score as they do
  bool is_refused = false;

  void operator+=(const TrialRecord& more) {
    rows += more.rows;
    merit += more.merit;
    seen.insert(seen.end(), more.seen.begin(), more.seen.end());
  }
};

class TrialRound {
 public:
  // For lists of each node, `request.nodes` are those to ask about.
  TrialRound(Split split, bool is_forecast, const Request& request, const Resources& resources);

  TrialRecord measure(const Spec& spec, std::uint64_t seed) const;

 private:
  using Take = std::function<void(std::span<const Prediction>, std::size_t)>;

  std::size_t depth() const;
  void ask(const Predictor& predictor, const Take& take) const;
  TrialRecord count_new_links(const Predictor& predictor) const;
  TrialRecord estimate_missing_links(const Predictor& predictor) const;
  void add_row(TrialRecord& record, std::size_t place, double score, double chance) const;

  std::shared_ptr<const Nodes> nodes_;
  std::shared_ptr<const OwnedGraph> train_;
  OwnedGraph test_;
  bool is_forecast_;
  Request request_;
  Resources resources_;
  EdgeList excluded_;
  double links_for_each_hit_;
};

}  // namespace kith
