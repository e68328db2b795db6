#include <kith/experiment/curve.hpp>

namespace kith {

double curve_recall(std::size_t place) {
  constexpr std::array first{0.002, 0.005, 0.01};
  return place < first.size() ? first[place] : static_cast<double>(place + 1 - first.size()) / 50;
}

std::vector<CurvePoint> thinned_curve(const ExactRanking& ranking) {
  std::vector<CurvePoint> curve;
  curve.reserve(curve_points);
  auto level = ranking.levels.begin();
  std::uint64_t hits_above = 0;
  for (std::size_t place = 0; place < curve_points; ++place) {
    const double found = curve_recall(place) * static_cast<double>(ranking.positives);
    // Rounding must not carry a recall that ends one level into the next.
    while (static_cast<double>(hits_above + level->hits) < found * (1 - 1e-14)) hits_above += (level++)->hits;
    const double share = (found - static_cast<double>(hits_above)) / static_cast<double>(level->hits);
    const double passed = static_cast<double>(level->above) + share * static_cast<double>(level->tied);
    curve.push_back({static_cast<float>(passed / static_cast<double>(ranking.negatives)),
                     static_cast<float>(found / (found + passed))});
  }
  return curve;
}

}  // namespace kith
