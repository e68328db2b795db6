#pragma once

#include <kith/detail/inverse/factor.hpp>

#include <optional>

namespace kith::inverse {

// What the Laplacian's pseudoinverse L⁺ needs beyond the inverse G of the grounded Laplacian:
// L⁺(x, y) = G(x, y) − shift(x) − shift(y) within a component.
struct Centring {
  Centring(Host host, const Pattern& pattern, const Factor<double>& factor)
      : own(pattern.size()), shift(pattern.size()) {
    find_diagonal(host, pattern, factor);
    find_shifts(pattern, factor);
  }

  std::vector<double> own;  // G(x, x)
  std::vector<double> shift;

 private:
  // G(x, x) is the sum of (L⁻¹e_x)² / D, and the tail's share, which takes no backward solve.
  void find_diagonal(Host host, const Pattern& pattern, const Factor<double>& factor) {
    std::vector<std::optional<std::pair<Tile<double>, Ancestry>>> scratches(host.threads());
    host.parallel_for((pattern.size() + lanes - 1) / lanes, [&](std::uint64_t task, unsigned thread) {
      if (!scratches[thread]) scratches[thread].emplace(Tile<double>(pattern.size()), Ancestry(pattern));
      auto& [tile, reach] = *scratches[thread];
      const auto begin = static_cast<Node>(task * lanes);
      const Node count = std::min<Node>(lanes, pattern.size() - begin);
      for (Node lane = 0; lane < count; ++lane) {
        tile.set(begin + lane, lane, 1);
        reach.add(begin + lane);
      }
      const std::span<const Node> places = reach.sorted();
      factor.forward(tile, places);
      std::array<double, lanes> sums{};
      for (const Node place : places) {
        for (Node lane = 0; lane < lanes; ++lane)
          sums[lane] += tile.get(place, lane) * tile.get(place, lane) * factor.inverse_pivot(place);
      }
      if (pattern.reaches_tail(begin) || pattern.reaches_tail(begin + count - 1)) {
        factor.add_tail_share(tile, sums);
        tile.clear(pattern.tail_begin(), pattern.tail_end());
      }
      for (Node lane = 0; lane < count; ++lane) own[pattern.node(begin + lane)] = sums[lane];
      tile.clear(places);
      reach.clear();
    });
  }

  // The mean of x's row of G, less half the mean of its whole component's block.
  void find_shifts(const Pattern& pattern, const Factor<double>& factor) {
    Tile<double> tile(pattern.size());
    for (Node place = 0; place < pattern.size(); ++place) tile.set(place, 0, 1);
    factor.solve(tile);
    for (Node begin = 0; begin < pattern.size(); begin = pattern.root(begin) + 1) {
      const Node end = pattern.root(begin) + 1;
      const double size = end - begin;
      double total = 0;
      for (Node place = begin; place < end; ++place) total += tile.get(place, 0);
      for (Node place = begin; place < end; ++place)
        shift[pattern.node(place)] = (tile.get(place, 0) - total / size / 2) / size;
    }
  }
};

}  // namespace kith::inverse
