#pragma once

#include <kith/sdk/sparse_rows.hpp>

namespace spectra {

// A column that most nodes have, with differing values, is a measurement: it is centred, and scaled to a variance of 1.
// Any other counts something, such as a word, and is weighted by how rare that is (smoothed inverse frequency).
kith::SparseRows balanced(const kith::SparseRows& given);

}  // namespace spectra
