#pragma once

#include "bytes/source.hpp"

namespace kith {

struct MarketMatrix {
  Node rows = 0, columns = 0;
  std::string_view symmetry;  // as in the banner; any but "general" gives one triangle
  Listing entries = {};       // from 1, with their values as weights
};

// With `mirrored`, a triangle is completed.
MarketMatrix read_market_matrix(const Text& text, bool mirrored, const Resources& resources);

}  // namespace kith
