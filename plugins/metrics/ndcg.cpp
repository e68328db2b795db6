// A tie shares its places' gains evenly. One tie can hold 10^13 pairs, so long sums of gains are taken as integrals.
#include <kith/plugin.hpp>

#include <algorithm>
#include <numbers>

namespace {

constexpr double everything = 0x1p53;  // the greatest cut-off that a parameter can hold

double gain(double place) { return 1 / std::log2(place + 1); }

double gain_slope(double place) { return -gain(place) * gain(place) / (std::numbers::ln2 * (place + 1)); }

// Five-point Gauss-Legendre on panels that grow by a quarter, over which the gain is almost a polynomial.
double gain_integral(double from, double to) {
  const double inner = std::sqrt(5 - 2 * std::sqrt(10.0 / 7)) / 3;
  const double outer = std::sqrt(5 + 2 * std::sqrt(10.0 / 7)) / 3;
  const double inner_weight = (322 + 13 * std::sqrt(70.0)) / 900;
  const double outer_weight = (322 - 13 * std::sqrt(70.0)) / 900;
  double total = 0;
  while (from < to) {
    const double end = std::min(to, 1.25 * from);
    const double half = (end - from) / 2;
    const double middle = from + half;
    const auto either_side = [&](double node) { return gain(middle - half * node) + gain(middle + half * node); };
    total +=
        half * (128.0 / 225 * gain(middle) + inner_weight * either_side(inner) + outer_weight * either_side(outer));
    from = end;
  }
  return total;
}

// The gains of the places in (after, last].
double gains(double after, double last) {
  double total = 0;
  while (after < last && (after < 1000 || last - after < 16)) total += gain(++after);
  if (after == last) return total;
  // Euler-Maclaurin about midpoints; from place 1000 on, the next term is below 1e-13.
  return total + gain_integral(after + 0.5, last + 0.5) - (gain_slope(last + 0.5) - gain_slope(after + 0.5)) / 24;
}

}  // namespace

struct DiscountedGain {
  static constexpr kith::About about{
      .name = "ndcg",
      .summary = "normalised discounted cumulative gain, over the whole ranking or its first K pairs",
      .formula = "Σ 1/log2(1 + place) over test edges, ties in random order / the same for a perfect ranking",
      .source = "Järvelin and Kekäläinen 2002, with the discount of scikit-learn's ndcg_score",
      .top_only = true};
  static constexpr std::array parameters{
      kith::integer("k", everything, "the cut-off, as in @100, if any; @test is the number of test edges").at_least(1)};

  static double measure(const kith::Ranking& ranking, kith::Point point) {
    const double k = point["k"];
    const auto term = [k](kith::Tie tie) {
      return tie.hits * gains(std::min(k, tie.start()), std::min(k, tie.start() + tie.size())) / tie.size();
    };
    return std::min(1.0, ranking.sum(term) / gains(0, std::min(k, ranking.positives())));
  }
};

KITH_EXPORT(DiscountedGain)
