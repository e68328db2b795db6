// Eigen's approximate minimum degree ordering, which may take minutes, with a way to stop it.
#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>

#include <Eigen/OrderingMethods>

#include <algorithm>
#include <functional>
#include <memory>

namespace kith::inverse {

// Eigen's own indices are `long`, so nothing else uses the function below for this type.
using OrderingIndex = long long;
inline thread_local const std::function<void()>* after_each_pivot = nullptr;

}  // namespace kith::inverse

// The ordering has no hook, but calls this twice for each pivot. It only clears marks when they would overflow, which
// in 64 bits is at the start alone.
template <>
inline long long Eigen::internal::cs_wclear(long long mark, long long /*lemax*/, long long* w, long long n) {
  if (kith::inverse::after_each_pivot != nullptr) (*kith::inverse::after_each_pivot)();
  if (mark >= 2) return mark;
  std::transform(w, w + n, w, [](long long old) { return old == 0 ? 0 : 1; });
  return 2;
}

namespace kith::inverse {

// `poll` is called often, and may throw.
inline Buffer<Node> minimum_degree_order(Graph graph, const std::function<void()>& poll) {
  Eigen::SparseMatrix<char, Eigen::ColMajor, OrderingIndex> matrix(graph.nodes(), graph.nodes());
  matrix.reserve(static_cast<Eigen::Index>(2 * graph.edges() + graph.nodes()));
  for (Node x = 0; x < graph.nodes(); ++x) {
    matrix.startVec(x);
    matrix.insertBackByOuterInnerUnordered(x, x) = 1;  // Eigen takes a node with no diagonal for a dense one
    for (const Node y : graph.neighbours(x)) matrix.insertBackByOuterInnerUnordered(x, y) = 1;
  }
  matrix.finalize();
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, OrderingIndex> order;
  const auto forget = [](const std::function<void()>* /*poll*/) { after_each_pivot = nullptr; };
  const std::unique_ptr<const std::function<void()>, decltype(forget)> polling(after_each_pivot = &poll, forget);
  Eigen::AMDOrdering<OrderingIndex>()(matrix.selfadjointView<Eigen::Lower>(), order);
  return {order.indices().data(), order.indices().data() + graph.nodes()};
}

}  // namespace kith::inverse
