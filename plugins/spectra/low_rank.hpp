// Decompositions of sparse matrices, for the indices that share them. They are compiled once, since Eigen takes long.
#pragma once

#include <kith/kernels/vector_product.hpp>

namespace spectra {

inline constexpr unsigned most_rank = 512;

struct Eigenpairs {
  std::vector<double> values;
  std::vector<kith::Buffer<double>> vectors;  // eight side by side in each; see panels.hpp
};

// Of a symmetric matrix, by magnitude, the greatest first. Those of 0 are left out, unless all are asked for.
Eigenpairs greatest_eigenpairs(kith::Host host, const kith::SparseRows& matrix, unsigned count);

// Replaces each eigenvalue with its change, to first order, when `change` is added to the matrix.
void perturb(kith::Host host, Eigenpairs& pairs, const kith::SparseRows& change);

// Vectors whose dot products are the sum of λ·x·xᵀ over all these pairs.
kith::NodeVectors as_vectors(const std::vector<Eigenpairs>& all, kith::Node nodes);

// The matrix is nearest to left·rightᵀ at this rank. `left` has the singular values in it.
struct Factors {
  kith::SparseRows left, right;
};
Factors truncated_svd(kith::Host host, const kith::SparseRows& matrix, unsigned rank);

}  // namespace spectra
