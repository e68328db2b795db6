// Who leads on each network and across them, and by how much more than chance.
#pragma once

#include <kith/report/significance.hpp>
#include <kith/results/results.hpp>

namespace kith::report {

inline constexpr double significance_level = 0.05;
// With fewer, the chi-squared approximation of Friedman's test is too rough.
inline constexpr std::size_t fewest_networks_to_test = 5;

// The reference less another label, on the splits that both have.
struct Comparison {
  significance::PairedTest test;
  std::size_t splits;
  double adjusted_p = 1;

  bool is_significant() const { return adjusted_p < significance_level; }
};

// Its `points` are only those that have a value.
struct Standing : Shown {
  // It has a value on as many splits as any label, so its mean can be set against theirs.
  bool is_complete = false;
  std::optional<Comparison> comparison = {};
};

// One metric in one case.
struct CaseRanking {
  std::vector<Standing> standings;       // by label
  std::vector<std::size_t> order;        // the complete ones that rank anything, best first
  std::optional<std::size_t> reference;  // what `compare` names, or else the best
  std::string obstacle;                  // why nothing could be tested, if so

  bool is_best(std::size_t label) const;
  // Whether it differs significantly from the reference by less than four decimals may show.
  bool hides_difference(std::size_t other) const;
  // Whether the reference is significantly ahead of every other label that has a value.
  bool has_clear_lead() const;
};

// One metric, over the networks.
struct OverallRanking {
  std::size_t networks = 0;
  std::vector<std::size_t> order;  // the labels that are complete on every network, by mean rank
  std::vector<double> mean_ranks;  // in that order
  std::vector<std::size_t> left_out;
  double chi_squared = unset, p = unset, critical_difference = unset;  // unset with too few networks

  bool is_tested() const { return order.size() > 1 && networks >= fewest_networks_to_test; }
  // By places in `order`. Nemenyi's test counts only once Friedman's has found a difference.
  bool separates(std::size_t first, std::size_t second) const;
};

struct Analysis {
  const Results& results;
  std::optional<std::size_t> focus;                // what `compare` names
  std::vector<std::vector<CaseRanking>> rankings;  // [metric][case]
  std::vector<OverallRanking> overall;             // [metric]

  // At most `most` labels: the focus, then those that rank best by this metric.
  std::vector<std::size_t> foremost(std::size_t metric, std::size_t most) const;
  // The same, in the order of the experiment.
  std::vector<std::size_t> featured(std::size_t metric, std::size_t most) const;
};

Analysis analyse(const Results& results, const Resources& resources);

std::string comparisons_csv(const Analysis& analysis);

}  // namespace kith::report
