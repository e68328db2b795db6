#pragma once

#include <kith/detail/hubs.hpp>

#include <bit>
#include <vector>

namespace kith::community {

// A whole row at length 2. For each node within two steps, a set of bits says which of the source's neighbours it is
// linked to. The internal links of z in the community of (x, y) are then the bits that y's set and z's share.
template <class Formula>
class WholeRow {
 public:
  WholeRow(Graph graph, const Hubs& hubs) : graph_(graph), hubs_(hubs), slots_(graph.nodes(), 0) {}

  // Calls take(y, sum, paths) for each y below `limit` that is two steps from x, by a node that is no hub.
  template <class Take>
  void score(Node x, Node limit, Take&& take) {
    const std::span<const Node> around = graph_.neighbours(x);
    const std::size_t words = (around.size() + 63) / 64;
    // The first sets are those of the neighbours themselves.
    reached_.assign(around.begin(), around.end());
    sets_.assign(around.size() * words, 0);
    degrees_.clear();
    for (const Node z : around) {
      degrees_.push_back(graph_.degree(z));
      slots_[z] = static_cast<Node>(degrees_.size());
    }
    const bool has_hubs = hubs_.class_of(x) != 0;
    for (std::size_t i = 0; i < around.size(); ++i) {
      if (has_hubs && hubs_.contains(around[i])) continue;
      for (const Node y : graph_.neighbours(around[i])) {
        if (slots_[y] == 0) {
          if (y >= limit) continue;
          reached_.push_back(y);
          slots_[y] = static_cast<Node>(reached_.size());
          for (std::size_t word = 0; word < words; ++word) sets_.push_back(0);
        }
        sets_[(slots_[y] - 1) * words + i / 64] |= std::uint64_t{1} << (i % 64);
      }
    }
    if (has_hubs) add_hubs(around, words);
    for (std::size_t slot = around.size(); slot < reached_.size(); ++slot) {
      const auto [sum, paths] = sum_over(&sets_[slot * words], words);
      take(reached_[slot], sum, paths);
    }
    for (const Node y : reached_) slots_[y] = 0;
  }

 private:
  void add_hubs(std::span<const Node> around, std::size_t words) {
    for (std::size_t i = 0; i < around.size(); ++i) {
      if (!hubs_.contains(around[i])) continue;
      const std::uint64_t hub = hubs_.bit_of(around[i]);
      for (std::size_t slot = 0; slot < reached_.size(); ++slot)
        sets_[slot * words + i / 64] |= std::uint64_t{(hubs_.around(hubs_.class_of(reached_[slot])) & hub) != 0}
                                        << (i % 64);
    }
  }

  std::pair<double, double> sum_over(const std::uint64_t* set, std::size_t words) const {
    double sum = 0;
    int paths = 0;
    for (std::size_t word = 0; word < words; ++word) {
      for (std::uint64_t left = set[word]; left != 0; left &= left - 1, ++paths) {
        const std::size_t z = 64 * word + static_cast<unsigned>(std::countr_zero(left));
        int internal = 0;
        for (std::size_t i = 0; i < words; ++i) internal += std::popcount(set[i] & sets_[z * words + i]);
        sum += Formula::term(internal, degrees_[z] - internal - 2, degrees_[z]);
      }
    }
    return {sum, paths};
  }

  Graph graph_;
  const Hubs& hubs_;
  Buffer<Node> slots_;
  std::vector<Node> reached_;
  std::vector<std::uint64_t> sets_;
  std::vector<double> degrees_;
};

}  // namespace kith::community
