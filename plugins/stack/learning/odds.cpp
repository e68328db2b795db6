#include "odds.hpp"

namespace stack {

kith::detail::Calibration calibration_of(const Examples& examples, std::span<const double> log_scores, double missing) {
  std::vector<kith::detail::Calibration::Seen> seen;
  for (std::size_t i = 0; i < examples.current; ++i) {
    const bool is_edge = examples.labels[i] != 0;
    seen.push_back(
        {std::exp(log_scores[i]), is_edge ? links_for_each(examples, missing) : 0, is_edge ? 0 : 1 / examples.rate(i)});
  }
  // An edge that was held out three times says little more than it did the first time.
  const auto edges_in_bin = 70 * examples.edges / examples.distinct_edges;
  return {std::move(seen), edges_in_bin, 1e-15};
}

Odds::Odds(const Examples& examples, std::span<const double> log_scores, double missing)
    : calibration_(calibration_of(examples, log_scores, missing)) {
  near_links_ = near_links(examples, log_scores);
}

double Odds::near_links(const Examples& examples, std::span<const double> log_scores) const {
  double links = 0;
  for (std::size_t i = 0; i < examples.current; ++i) {
    if (examples.labels[i] == 0 && examples.is_near(i))
      links += 1 / (1 + std::exp(-log_odds(log_scores[i]))) / examples.rate(i);
  }
  return links / static_cast<double>(examples.draws) / examples.known_edges;
}

void Odds::shift_to(const Examples& sample, std::span<const double> log_scores) {
  constexpr double furthest = 4, sampling_error = 0.02;
  for (int halvings = 1; halvings <= 10; ++halvings) {
    const double step = std::ldexp(furthest, -halvings);
    const double links = near_links(sample, log_scores);
    if (links == 0 || std::abs(links - near_links_) <= sampling_error * near_links_) return;
    shift_ += links < near_links_ ? step : -step;
  }
}

}  // namespace stack
