// A metric is a struct with `static double measure(const Ranking&, Point)`.
#pragma once

#include <kith/sdk/parameters.hpp>

#include <cstdint>

namespace kith {

// The pairs that share one score, at least one of them a test edge. Counts are doubles, for formulas.
struct Tie {
  double hits;        // test edges in the tie
  double tied;        // non-edges in the tie
  double hits_above;  // test edges ranked above it
  double above;       // non-edges ranked above it

  double start() const { return hits_above + above; }
  double size() const { return hits + tied; }
};

class Ranking {
 public:
  explicit Ranking(const kith_ranking& ranking) : ranking_(ranking) {}

  double positives() const { return static_cast<double>(ranking_.positives); }
  double negatives() const { return static_cast<double>(ranking_.negatives); }

  // The sum of term(tie) over the ties, best first.
  template <class Term>
  double sum(Term&& term) const {
    double total = 0;
    double hits_above = 0;
    for (const kith_level& level : std::span(ranking_.levels, ranking_.level_count)) {
      const auto hits = static_cast<double>(level.hits);
      total += term(Tie{hits, static_cast<double>(level.tied), hits_above, static_cast<double>(level.above)});
      hits_above += hits;
    }
    return total;
  }

  // The test edges expected in the first `places` places, when ties fall in random order.
  double found_within(double places) const {
    return sum([places](Tie tie) {
      const double inside = places - tie.start();
      return inside <= 0 ? 0 : inside >= tie.size() ? tie.hits : tie.hits * inside / tie.size();
    });
  }

 private:
  const kith_ranking& ranking_;
};

namespace detail {

template <class Metric, const auto& Parameters>
struct MetricFunctions {
  static kith_status measure(const kith_metric* /*self*/, const kith_ranking* ranking, const double* values,
                             double* result, kith_error* error) {
    return guarded(error, [&] { *result = Metric::measure(Ranking(*ranking), Point(Parameters, values)); });
  }
  static constexpr kith_metric table() { return {sizeof(kith_metric), measure, nullptr, nullptr}; }
};

}  // namespace detail
}  // namespace kith
