#pragma once

#include "low_rank.hpp"
#include "panels.hpp"

namespace spectra {

// Below this share of the greatest, a singular value is 0.
inline constexpr double negligible = 1e-9;

// M·Mᵀ, which is never formed.
struct Squared {
  ScaledMatrix matrix, transposed;

  // `to` may be `from`.
  void multiply(const Panel& from, Panel& between, Panel& to, kith::Simd simd) const {
    spectra::multiply(transposed, from, between, simd);
    spectra::multiply(matrix, between, to, simd);
  }
};

// How many vectors are iterated to find `count`. The matrix must have twice as many rows.
Eigen::Index subspace_size(Eigen::Index count);

// The greatest eigenvalues, but for those of 0, and their eigenvectors.
Eigenpairs iterate_subspace(kith::Host host, const Squared& squared, Eigen::Index count);

}  // namespace spectra
