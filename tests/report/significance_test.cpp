// The p-values, intervals and critical differences that are expected here are SciPy's.
#include <kith/experiment/curve.hpp>
#include <kith/report/significance.hpp>

#include "support/checks.hpp"

using namespace kith::significance;
using namespace kith::test;
using Numbers = std::vector<double>;

TEST_CASE("the corrected t-test is the plain one with a wider variance") {
  const Numbers differences{.012, .004, .021, -.003, .009, .015, .007, .018, .001, .011};
  CHECK(corrected_t_test(differences, 0).p == near(0.003126049009320052));
  const PairedTest test = corrected_t_test(differences, 1.0 / 9);
  CHECK(test.t == near(2.750703852001507));
  CHECK(test.p == near(0.02245094844702526));
  CHECK(test.low == near(0.0016872748929530439, 1e-9));
  CHECK(test.high == near(0.017312725107046956, 1e-9));
  CHECK(error_of([] { corrected_t_test(Numbers{1}, 0.1); }) == Has{"two or more"});
}

TEST_CASE("equal differences prove no more than their signs") {
  CHECK(corrected_t_test(Numbers{0.3 - 0.2, 0.2 - 0.1, 0.1}, 0.5).p == near(0.25));
  CHECK(corrected_t_test(Numbers{0, 0, 0}, 0.5).p == 1);
}

TEST_CASE("Holm's adjustment steps down, never falls, and stops at 1") {
  CHECK((holm(Numbers{0.25, 0.0625, 0.28125, 0.015625}) == Numbers{0.5, 0.1875, 0.5, 0.0625}));
  CHECK((holm(Numbers{0.5, 0.125}, 4) == Numbers{1, 0.5}));
}

TEST_CASE("Friedman's test corrects for ties") {
  const std::vector<Numbers> values{{.9, .8, .7, .6},   {.7, .7, .5, .6}, {.8, .9, .6, .6},
                                    {.95, .9, .92, .8}, {.6, .5, .5, .5}, {.85, .8, .7, .75}};
  const FriedmanTest test = friedman_test(values);
  CHECK(test.chi_squared == near(12.555555555555568));
  CHECK(test.p == near(0.005703309629237119));
  CHECK((test.mean_ranks == Numbers{1.25, 12.5 / 6, 3.25, 20.5 / 6}));
  CHECK(friedman_test(std::vector(5, Numbers{1, 1, 1})).p == 1);
}

TEST_CASE("for two methods, Friedman's test is the exact sign test") {
  std::vector values(7, Numbers{2, 1});
  values.push_back({1, 2});
  CHECK(friedman_test(values).p == near(0.0703125));
}

TEST_CASE("the critical difference follows the studentized range") {
  CHECK(critical_difference(2, 9, 0.05) == near(0.6533213281800179, 1e-7));
  CHECK(critical_difference(4, 14, 0.05) == near(1.253559147117606, 1e-7));
  CHECK(critical_difference(40, 20, 0.05) == near(14.371957523158393, 1e-7));
}

TEST_CASE("a curve takes a tie's test edges and non-edges in proportion") {
  const std::vector<kith::CurvePoint> curve =
      kith::thinned_curve(kith::rank_scores(Numbers{9, 5}, Numbers{7, 5, 5, 1}, 128));
  REQUIRE(kith::curve_recall(27) == 0.5);
  CHECK(curve[27].false_positive_rate == 0);
  CHECK(curve[27].precision == 1);
  REQUIRE(kith::curve_recall(42) == 0.8);
  CHECK(curve[42].false_positive_rate == near((1 + 0.6 * 2) / 4, 1e-6));
  CHECK(curve.back().precision == near(2.0 / 5, 1e-6));
}
