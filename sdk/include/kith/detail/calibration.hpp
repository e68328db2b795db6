// Turns scores into probabilities without changing their order. Scores that were seen with edges held out are put in
// bins, each with enough links to tell its share of them. Bins whose shares do not rise with the score are pooled
// (isotonic regression), and the logarithm of a share is interpolated in that of the score.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace kith::detail {

class Calibration {
 public:
  // What was seen at a score, which is above 0. A sampled pair stands for several.
  struct Seen {
    double score, links, candidates;
  };

  Calibration() = default;
  // A bin has at least `fewest` entries with links, and half as many with candidates. No bin's share is below `chance`.
  Calibration(std::vector<Seen> seen, std::size_t fewest, double chance) {
    std::erase_if(seen, [](const Seen& one) { return !(one.score > 0); });
    std::stable_sort(seen.begin(), seen.end(), [](const Seen& a, const Seen& b) { return a.score > b.score; });
    std::vector<Bin> bins = binned(seen, fewest);
    // Too few links for two bins say nothing of a trend, so it takes higher scores to be likelier.
    if (bins.size() == 1) least_slope_ = 0.5;
    bins = pooled(bins, chance);
    if (bins.empty()) knots_.push_back({0, std::log(chance)});
    for (const Bin& bin : bins) knots_.push_back({std::log(bin.scores / bin.candidates), std::log(bin.share(chance))});
    std::ranges::reverse(knots_);
    const double lowest = seen.empty() ? -HUGE_VAL : std::log(seen.back().score);
    if (!bins.empty() && lowest < knots_[0].x)
      knots_.insert(knots_.begin(), {lowest, knots_[0].y - outer_slope(0) * (knots_[0].x - lowest)});
  }

  // The logarithm of the links for each candidate, from that of a score. It is an estimate, and may pass 0.
  double log_share(double log_score) const {
    const auto above =
        std::partition_point(knots_.begin(), knots_.end(), [&](Knot knot) { return knot.x <= log_score; });
    if (above == knots_.begin()) return above->y + (log_score - above->x);
    const auto below = static_cast<std::size_t>(above - knots_.begin()) - 1;
    const double rise = above == knots_.end() ? outer_slope(std::max<std::size_t>(below, 1) - 1) : slope(below);
    return knots_[below].y + rise * (log_score - knots_[below].x);
  }

  // Of the probability share / (1 + share^32)^(1/32), which is the share until that nears 1.
  static double log_odds(double log_share) {
    constexpr double sharpness = 32;
    const double power = sharpness * log_share;
    if (power < -30) return log_share - std::log1p(-std::exp(log_share));
    if (power > 30) return power + std::log(sharpness);
    const double log_probability = -std::log1p(std::exp(-power)) / sharpness;
    return log_probability - std::log(-std::expm1(log_probability));
  }

 private:
  struct Knot {
    double x, y;
  };
  struct Bin {
    double scores = 0, links = 0, candidates = 0;  // each candidate's score is in the first

    void add(const Bin& more) { *this = {scores + more.scores, links + more.links, candidates + more.candidates}; }
    double share(double chance) const { return std::max(links / candidates, chance); }
  };

  // They are largest in the middle of the links, where the shares change most slowly.
  static std::vector<Bin> binned(const std::vector<Seen>& seen, std::size_t fewest) {
    std::vector<Bin> bins;
    const auto all =
        static_cast<std::size_t>(std::ranges::count_if(seen, [](const Seen& one) { return one.links > 0; }));
    Bin open;
    std::size_t earlier = 0, with_links = 0, with_candidates = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      open.add({seen[i].score * seen[i].candidates, seen[i].links, seen[i].candidates});
      with_links += seen[i].links > 0 ? 1 : 0;
      with_candidates += seen[i].candidates > 0 ? 1 : 0;
      if (with_links < std::max(fewest, std::min(earlier, all - earlier) / 5) || 2 * with_candidates < fewest) continue;
      if (i + 1 < seen.size() && seen[i + 1].score > seen[i].score * (1 - 1e-6)) continue;
      bins.push_back(std::exchange(open, {}));
      earlier += std::exchange(with_links, 0);
      with_candidates = 0;
    }
    if (open.candidates > 0 && (bins.empty() || 2 * with_links >= fewest)) bins.emplace_back();
    if (!bins.empty()) bins.back().add(open);
    return bins;
  }

  static std::vector<Bin> pooled(const std::vector<Bin>& bins, double chance) {
    std::vector<Bin> falling;
    double surplus = 0;
    for (Bin bin : bins) {
      // No bin can hold more links than candidates. A small surplus is chance, and belongs to the next bin.
      bin.links += surplus;
      surplus = std::clamp(bin.links - bin.candidates, 0.0, bin.candidates / 3);
      bin.links -= surplus;
      for (; !falling.empty() && falling.back().share(chance) <= 1.01 * bin.share(chance); falling.pop_back())
        bin.add(falling.back());
      falling.push_back(bin);
    }
    return falling;
  }

  double slope(std::size_t from) const {
    return (knots_[from + 1].y - knots_[from].y) / (knots_[from + 1].x - knots_[from].x);
  }
  // Past the outer bins, a trend goes on at half its pace.
  double outer_slope(std::size_t from) const {
    return from + 1 < knots_.size() ? std::clamp(slope(from) / 2, least_slope_, 1.0) : least_slope_;
  }

  std::vector<Knot> knots_;  // ascending
  double least_slope_ = 0.01;
};

}  // namespace kith::detail
