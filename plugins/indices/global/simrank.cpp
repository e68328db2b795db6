// Each round needs all of the round before, so this is the one index that holds whole matrices.
#include <kith/detail/simd.hpp>
#include <kith/plugin.hpp>
#include <kith/sdk/tiles.hpp>

#include <algorithm>
#include <numeric>

using kith::lanes;
using kith::Node;

class SimRank {
 public:
  static constexpr kith::About about{.name = "simrank",
                                     .summary = "two nodes are alike if their neighbours are",
                                     .formula = "S = c·P·S·Pᵀ off the diagonal and 1 on it, from S = I; P = D⁻¹A",
                                     .source = "Jeh and Widom 2002",
                                     .cost = "nodes × edges for each iteration, and 16 bytes for each pair of nodes"};
  static constexpr std::array parameters{kith::real("c", 0.8, "the decay for each step").above(0).below(1),
                                         kith::integer("iterations", 10, "how many rounds").between(1, 1000)};

  SimRank(kith::Host host, kith::Graph graph, kith::Sweep sweep) : graph_(graph), size_(graph.nodes()), all_(size_) {
    const double nodes = graph.nodes();
    double rounds = 0;
    for (const kith::Point& point : sweep) rounds += point["iterations"];
    host.announce("simrank's matrices",
                  {.bytes = 8 * nodes * (nodes * static_cast<double>(sweep.size() + 1) + lanes * host.threads()),
                   .seconds = rounds * nodes * kith::costs::simrank_row(nodes, static_cast<double>(graph.edges()))});
    std::iota(all_.begin(), all_.end(), 0);
    kith::Buffer<double> next(size_ * size_);
    std::vector<kith::Buffer<double>> tiles(host.threads());
    for (const kith::Point& point : sweep) {
      kith::Buffer<double>& scores = matrices_.emplace_back(size_ * size_, 0);
      for (unsigned round = 0; round < point.whole("iterations"); ++round) {
        for (std::size_t x = 0; x < size_; ++x) scores[x * size_ + x] = 1;
        host.parallel_for((size_ + lanes - 1) / lanes, [&, decay = point["c"]](std::uint64_t task, unsigned thread) {
          tiles[thread].resize(size_ * lanes);
          kith::with_vectors(host.vector_bits(), [&](auto /*width*/) {
            advance(task * lanes, decay, scores.data(), tiles[thread].data(), next.data());
          });
        });
        scores.swap(next);
      }
    }
  }

  void score_pairs(kith::NoScratch& /*scratch*/, std::span<const kith::Pair> pairs, kith::PairScores scores) const {
    for (std::size_t point = 0; point < matrices_.size(); ++point) {
      for (std::size_t i = 0; i < pairs.size(); ++i)
        scores(point, i) = matrices_[point][pairs[i].source * size_ + pairs[i].target];
    }
  }

  void score_rows(kith::NoScratch& /*scratch*/, const kith::Rows& rows) const {
    for (unsigned source = 0; source < rows.sources().size(); ++source) {
      const Node x = rows.sources()[source];
      rows.open_row(0, source, std::span(all_).first(rows.earlier_only() ? x : size_));
      for (std::size_t point = 0; point < matrices_.size(); ++point) rows.put(point, &matrices_[point][x * size_]);
    }
  }

 private:
  // Sixteen rows of the next round: those of P·S, turned into a tile, and then times Pᵀ.
  void advance(std::size_t first, double decay, const double* scores, double* tile, double* next) const {
    const std::size_t count = std::min(lanes, size_ - first);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto x = static_cast<Node>(first + std::min(lane, count - 1));
      double* const row = next + x * size_;
      std::fill_n(row, size_, 0);
      for (const Node z : graph_.neighbours(x))
        std::transform(row, row + size_, scores + z * size_, row, std::plus<>());
      const double weight = kith::ratio(decay, graph_.degree(x));
      for (std::size_t y = 0; y < size_; ++y) tile[y * lanes + lane] = weight * row[y];
    }
    for (Node y = 0; y < size_; ++y) {
      std::array<double, lanes> sums{};
      for (const Node z : graph_.neighbours(y))
        std::transform(sums.begin(), sums.end(), tile + z * lanes, sums.begin(), std::plus<>());
      const double weight = kith::ratio(1, graph_.degree(y));
      for (std::size_t lane = 0; lane < count; ++lane) next[(first + lane) * size_ + y] = weight * sums[lane];
    }
  }

  kith::Graph graph_;
  std::size_t size_;
  std::vector<Node> all_;
  std::vector<kith::Buffer<double>> matrices_;
};

KITH_EXPORT(SimRank)
