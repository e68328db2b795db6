#pragma once

#include <kith/kernels/matrix_inverse.hpp>
#include <kith/plugin.hpp>

inline constexpr const char* solve_cost = "one sparse factorisation for each point, and its entries for each node";

// M = D − A.
struct Laplacian {
  static constexpr double edge = -1;
  static double diagonal(kith::Graph graph, kith::Node x) { return graph.strength(x); }
};
