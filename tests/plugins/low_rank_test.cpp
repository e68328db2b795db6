// The indices that decompose a matrix, against dense decompositions. Above 200 nodes they use subspace iteration.
#include <kith/runtime.hpp>
#include <kith/sdk/random.hpp>

#include "support/dense.hpp"
#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

using Solver = Eigen::SelfAdjointEigenSolver<Matrix>;

// The projection onto the eigenvectors of a symmetric matrix's greatest eigenvalues, by magnitude.
Matrix onto_greatest(const Matrix& matrix, Eigen::Index count) {
  const Solver solver(times(matrix, matrix));
  const Matrix kept = solver.eigenvectors().rightCols(count);
  return times(kept, kept.transpose());
}

// The oracle gets the graph, and gives all scores.
void check_scores(const Network& network, const char* spec, const std::function<Matrix(const Dense&)>& oracle) {
  CAPTURE(spec);
  const Predictor predictor(network, spec);
  const Matrix expected = oracle(Dense(predictor.index().graph()));
  const Pairs pairs = non_edges(*network.nodes, predictor.index().graph());
  const Buffer<double> scores = predictor.score(pairs);
  double error = 0;
  double greatest = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    error = std::max(error, std::abs(scores[i] - expected(pairs[i].source, pairs[i].target)));
    greatest = std::max(greatest, scores[i]);
  }
  CHECK(greatest > 0.01);
  CHECK(error < 1e-6);
  CHECK(predictor.top(1)[0].score == greatest);
}

}  // namespace

TEST_CASE("svd is the nearest matrix of its rank") {
  for (const char* const model : {"ba nodes=60 links=3", "ba nodes=210 links=3"}) {
    const Network plain = generate(model);
    check_scores(plain, "svd rank=7", [](const Dense& g) { return times(g.a, onto_greatest(g.a, 7)); });
    // Each singular value of the arcs is there twice, as ±σ.
    check_scores(with_random_data(plain, 1, true), "svd rank=6",
                 [](const Dense& g) { return times(g.a, onto_greatest(g.a, 12)); });
    check_scores(plain, "svd rank=5 matrix=normalised", [](const Dense& g) -> Matrix {
      const Matrix roots =
          g.by_degrees([&](double x, double y) { return std::sqrt((x + g.k.mean()) * (y + g.k.mean())); });
      const Matrix normalised = g.a.cwiseQuotient(roots);
      return times(normalised, onto_greatest(normalised, 5)).cwiseProduct(roots);
    });
  }
}

TEST_CASE("svd finds singular values that crowd together, at both ends of the spectrum") {
  const Network ring = generate("ws nodes=260 neighbours=4 rewire=0.02");
  check_scores(ring, "svd rank=5", [](const Dense& g) { return times(g.a, onto_greatest(g.a, 5)); });
  Pairs path;
  for (Node x = 1; x < 260; ++x) path.push_back({x - 1, x});
  check_scores(kith::network_from(260, path), "svd rank=6",
               [](const Dense& g) { return times(g.a, onto_greatest(g.a, 6)); });
}

TEST_CASE("svd finds every copy of a repeated singular value") {
  const Network one = generate("ba nodes=35 links=3");
  Pairs copies;
  for (Node first = 0; first < 210; first += 35) {
    for (const auto [x, y] : one.edges) copies.push_back({first + x, first + y});
  }
  check_scores(kith::network_from(210, copies), "svd rank=6",
               [](const Dense& g) { return times(g.a, onto_greatest(g.a, 6)); });
}

TEST_CASE("svd keeps whole eigenvectors where the rank cuts through equal singular values of both signs") {
  constexpr Node stars = 80, rank = 9;
  Pairs links;
  for (Node hub = 0; hub < 3 * stars; hub += 3) links.insert(links.end(), {{hub, hub + 1}, {hub, hub + 2}});
  const Predictor predictor(kith::network_from(3 * stars, links), "svd rank=9");
  const auto score = [&](Node x, Node y) { return predictor.score(Pair{x, y}); };
  // An eigenvector of ±√2 is ±√2 times as large at a hub as at each of its leaves.
  for (Node other = 3; other < 3 * rank; other += 3) {
    CHECK(score(0, other) == doctest::Approx(2 * score(1, other + 1)));
    CHECK(score(0, other + 1) == doctest::Approx(score(1, other)));
  }
  double squares = 0;
  for (Node x = 1; x < 3 * stars; x += 3) {
    for (Node y = 2; y < 3 * stars; y += 3) squares += score(x, y) * score(x, y);
  }
  CHECK(squares > 0);
  CHECK(squares <= doctest::Approx(rank / 8.0));
}

TEST_CASE("svd is the matrix itself if that has a lower rank") {
  Pairs links;
  for (Node x = 3; x < 220; ++x) links.push_back({x % 3, x});
  const Predictor predictor(kith::network_from(220, links), "svd");
  for (const double score : predictor.score(non_edges(predictor.nodes(), predictor.index().graph())))
    REQUIRE(std::abs(score) < 1e-9);
}

TEST_CASE("alike at a low rank is the cosine in the principal directions") {
  check_scores(with_random_data(generate("ba nodes=90"), 1), "alike scaling=none rank=6", [](const Dense& g) {
    Matrix rows = g.attributes;
    for (Eigen::Index x = 0; x < g.n; ++x) rows.row(x).normalize();
    const Matrix products = times(rows, rows.transpose());
    const Matrix kept = times(products, onto_greatest(products, 6));
    return g.by_pair([&](auto x, auto y) {
      return products(x, x) * products(y, y) == 0 ? 0 : kept(x, y) / std::sqrt(kept(x, x) * kept(y, y));
    });
  });
}

TEST_CASE("spm at full rank is the paper's perturbed matrix, repeated eigenvalues too") {
  Pairs links = concatenated(generate("ba nodes=40 links=3").edges, {});
  for (Node leaf = 40; leaf < 50; ++leaf) links.push_back({leaf % 3, leaf});
  const Network network = kith::network_from(50, links);
  check_scores(network, "spm rank=50 repeats=2 share=0.2", [&](const Dense& g) {
    Matrix mean = Matrix::Zero(g.n, g.n);
    for (const std::uint64_t draw : {0, 1}) {
      Random random(Setup().seed + draw);
      Matrix change = Matrix::Zero(g.n, g.n);
      for (const auto [x, y] : network.edges) change(x, y) = change(y, x) = random.uniform() < 0.2 ? 1 : 0;
      const Solver solver(g.a - change);
      const Matrix& vectors = solver.eigenvectors();
      const Matrix within = times(times(vectors.transpose(), change), vectors);
      const Matrix perturbed = g.by_pair([&](auto i, auto j) {
        const Vector& values = solver.eigenvalues();
        return (i == j ? values[i] : 0) + (std::abs(values[i] - values[j]) < 1e-8 ? within(i, j) : 0);
      });
      mean += times(times(vectors, perturbed), vectors.transpose()) / 2;
    }
    return mean;
  });
}
