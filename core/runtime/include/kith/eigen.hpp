// Networks from Eigen's sparse matrices. Optional: a program that includes it finds Eigen itself.
#pragma once

#include <kith/runtime/network.hpp>

#include <Eigen/SparseCore>

namespace kith {
namespace detail {

template <class Matrix>
Pairs non_zeros(const Eigen::SparseCompressedBase<Matrix>& matrix) {
  if (std::max(matrix.rows(), matrix.cols()) > max_nodes)
    throw invalid("the matrix has more rows or columns than a network may have nodes");
  Pairs pairs;
  pairs.reserve(static_cast<std::size_t>(matrix.nonZeros()));
  for (Eigen::Index outer = 0; outer < matrix.outerSize(); ++outer) {
    for (typename Eigen::SparseCompressedBase<Matrix>::InnerIterator entry(matrix, outer); entry; ++entry) {
      if (entry.value() != typename Matrix::Scalar(0))
        pairs.push_back({static_cast<Node>(entry.row()), static_cast<Node>(entry.col())});
    }
  }
  return pairs;
}

}  // namespace detail

// An adjacency matrix, or one triangle of it. An entry that is not zero is an edge, and row i is the node i.
template <class Matrix>
Network network_from(const Eigen::SparseCompressedBase<Matrix>& matrix, const Resources& resources = {}) {
  if (matrix.rows() != matrix.cols())
    throw invalid("the matrix is not square; for two kinds of node, call bipartite_network_from");
  return network_from(static_cast<Node>(matrix.rows()), detail::non_zeros(matrix), resources);
}

// The rows are one side, and the columns the other.
template <class Matrix>
Network bipartite_network_from(const Eigen::SparseCompressedBase<Matrix>& matrix, const Resources& resources = {}) {
  return bipartite_network_from(static_cast<Node>(matrix.rows()), static_cast<Node>(matrix.cols()),
                                detail::non_zeros(matrix), resources);
}

}  // namespace kith
