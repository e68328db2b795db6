#include "fallback.hpp"

namespace stack {
namespace {

constexpr double usual_missing = 0.1;

// An estimate of the average precision against all non-edges, from some of the examples.
template <class Score>
double average_precision(const Examples& examples, std::size_t step, const Score& score) {
  struct Ranked {
    float score, candidates;  // no candidates for an edge
  };
  std::vector<Ranked> ranked;
  for (std::size_t i = 0; i < examples.size(); i += step)
    ranked.push_back(
        {static_cast<float>(score(i)), examples.labels[i] != 0 ? 0 : static_cast<float>(1 / examples.rate(i))});
  std::ranges::sort(ranked, std::greater(), &Ranked::score);
  const double links = links_for_each(examples, usual_missing);
  double edges = 0, candidates = 0, sum = 0;
  for (std::size_t first = 0, end = 0; first < ranked.size(); first = end) {
    double tied = 0;
    for (; end < ranked.size() && ranked[end].score == ranked[first].score; ++end) {
      candidates += ranked[end].candidates;
      tied += ranked[end].candidates == 0 ? 1 : 0;
    }
    edges += tied;
    // The links that are really missing are among the candidates, so the ratio is the precision itself.
    if (tied > 0) sum += tied * std::min(1.0, links * edges / (candidates + links));
  }
  return sum / std::max(edges, 1.0);
}

}  // namespace

Fallback::Fallback(kith::Host host, const Examples& examples, std::span<const double> log_shares) {
  const std::size_t step = examples.size() / 200'000 + 1;
  std::vector<double> precisions(examples.indices + 1);  // the model's is last
  host.parallel_for(precisions.size(), [&](std::uint64_t of, unsigned /*thread*/) {
    precisions[of] = average_precision(
        examples, step, [&](std::size_t i) { return of < examples.indices ? examples.row(i)[of] : log_shares[i]; });
  });
  const auto best = std::max_element(precisions.begin(), precisions.end() - 1);
  feature_ = static_cast<std::size_t>(best - precisions.begin());
  // The best of many features looks better than it is, by more where few edges measure it.
  const auto edges = static_cast<double>(std::min(examples.distinct_edges, examples.edges / step + 1));
  const double own = precisions.back() + 1.5 * std::sqrt((1 - precisions.back()) / edges);
  // With a lead of 10% the model stands alone, and with one of 4% it does little more than break ties.
  const double lead = own / std::max(*best, 1e-12) - 1;
  weight_ = std::clamp((0.1 - lead) / 0.06, 0.0, 0.95);
  if (weight_ == 0) return;
  std::vector<double> singles(examples.size());
  for (std::size_t i = 0; i < examples.size(); ++i) singles[i] = std::log(std::max(examples.row(i)[feature_], 0.0F));
  calibration_ = calibration_of(examples, singles, usual_missing);
}

double Fallback::mix(double log_share, float of_feature) const {
  if (weight_ == 0) return log_share;
  const double own = log_share + std::log(1 - weight_);
  if (of_feature <= 0) return own;
  const double single = calibration_.log_share(std::log(of_feature)) + std::log(weight_);
  return std::max(own, single) + std::log1p(std::exp(-std::abs(own - single)));
}

}  // namespace stack
