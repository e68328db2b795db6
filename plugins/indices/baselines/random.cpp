#include <kith/plugin.hpp>

#include <algorithm>

class RandomScores {
 public:
  static constexpr kith::About about{.name = "random",
                                     .summary = "chance: the floor that any index must beat",
                                     .formula = "uniform on (0, 1], from the seed and the pair",
                                     .cost = "all pairs of nodes",
                                     .stochastic = true};

  RandomScores(kith::Host host, kith::Graph /*graph*/, kith::Sweep sweep)
      : seed_(kith::Random(host.seed()).next()), points_(sweep.size()) {}

  void score_pairs(kith::NoScratch& /*scratch*/, std::span<const kith::Pair> pairs, kith::PairScores scores) const {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [x, y] = std::minmax(pairs[i].source, pairs[i].target);
      const double score = 1 - kith::Random(seed_ ^ (std::uint64_t{x} << 32U | y)).uniform();
      for (std::size_t point = 0; point < points_; ++point) scores(point, i) = score;
    }
  }

 private:
  std::uint64_t seed_;
  std::size_t points_;
};

KITH_EXPORT(RandomScores)
