#include <kith/sdk/random.hpp>

#include <algorithm>
#include <cmath>

#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("ties do not flatter") {
  const ExactRanking ranking = rank_scores(std::vector{1.0}, std::vector(9, 1.0), 128);
  CHECK(measure("auc", ranking) == 0.5);
  CHECK(measure("ap", ranking) == near(0.1));
  CHECK(measure("precision@1", ranking) == near(0.1));
  CHECK(measure("recall@5", ranking) == near(0.5));
  CHECK(measure("hits@1", ranking) == 0);
  CHECK(measure("hits@10", ranking) == 1);
  CHECK(measure("precision@100", ranking) == near(0.1));
}

TEST_CASE("counts past 64 bits of product do not overflow") {
  const ExactRanking ranking{100'000, 1'000'000'000'000'000, {{1, 100'000, 0, 0}}};
  CHECK(measure("auc", ranking) == 1);
  CHECK(measure("ndcg", ranking) == 1);
  CHECK(measure("precision@test", ranking) == 1);
}

TEST_CASE("without ties, metrics are their textbook sums") {
  Random random(3);
  std::vector<double> positives(30);
  std::vector<double> negatives(3000);
  for (double& score : positives) score = std::pow(random.uniform(), 0.05);
  for (double& score : negatives) score = random.uniform();
  const ExactRanking ranking = rank_scores(positives, negatives, 128);
  std::sort(positives.rbegin(), positives.rend());
  std::map<std::string, double> sums;
  double ideal = 0;
  double found = 0;
  for (const double score : positives) {
    const auto beaten_by = static_cast<double>(
        std::count_if(negatives.begin(), negatives.end(), [=](double other) { return other > score; }));
    const double place = beaten_by + ++found;
    sums["auc"] += (1 - beaten_by / 3000) / 30;
    sums["ap"] += found / place / 30;
    sums["precision@50"] += place <= 50 ? 1.0 / 50 : 0;
    sums["recall@50"] += place <= 50 ? 1.0 / 30 : 0;
    sums["precision@test"] += place <= 30 ? 1.0 / 30 : 0;
    sums["hits@50"] += beaten_by < 50 ? 1.0 / 30 : 0;
    sums["ndcg"] += 1 / std::log2(place + 1);
    ideal += 1 / std::log2(found + 1);
  }
  sums["ndcg"] /= ideal;
  for (const auto& sum : sums) CHECK_MESSAGE(measure(sum.first, ranking) == near(sum.second), sum.first);
}

TEST_CASE("NDCG's integral matches the sum over a long tie") {
  for (const std::uint64_t above : {0ULL, 990ULL, 70'000ULL, 10'000'000'000'000ULL}) {
    for (const std::uint64_t tied : {20ULL, 300'000ULL}) {
      long double sum = 0;
      for (std::uint64_t place = above + 1; place <= above + tied + 1; ++place)
        sum += 1 / std::log2(static_cast<double>(place + 1));
      const ExactRanking ranking{1, above + tied, {{1, 1, above, tied}}};
      CHECK(measure("ndcg", ranking) == near(static_cast<double>(sum / (tied + 1)), 1e-12));
    }
  }
}

TEST_CASE("a metric's name says whether it takes a cut-off") {
  CHECK(Metric(catalogue(), "Precision@1e2").name() == "precision@100");
  CHECK(error_of([] { Metric(catalogue(), "recall"); }) == Has{"needs a cut-off"});
  CHECK(error_of([] { Metric(catalogue(), "auc@5"); }) == Has{"takes no cut-off"});
  CHECK(error_of([] { Metric(catalogue(), "hits@0"); }) == Has{"at least 1"});
}
