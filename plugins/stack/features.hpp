#pragma once

#include <kith/sdk/other_index.hpp>

#include "node_features.hpp"
#include "scope.hpp"
#include "table.hpp"

namespace stack {

// The column of each pair's draw_rate, as a logarithm.
inline constexpr const char* nearness = "nearness";

// Describes the non-edges of one graph, which must outlive it.
class Features {
 public:
  // The part of the memory budget that it gives to other indices.
  static constexpr double memory_share = 0.6;

  Features(kith::Host host, kith::Graph graph, Scope scope);

  // Works on the calling thread. Pairs with one source share their walks and solves.
  Table describe(std::span<const kith::Pair> pairs, LikenessMeter& meter) const;

 private:
  struct Called {
    std::vector<std::string> specs;
    kith::OtherIndex index;
  };

  kith::Pair by_role(kith::Pair pair) const;
  void add_ends(std::span<const kith::Pair> ends, LikenessMeter& meter, Table& table) const;

  kith::Graph graph_;
  Scope scope_;
  std::vector<Called> called_;
  NodeFeatures nodes_;
};

}  // namespace stack
