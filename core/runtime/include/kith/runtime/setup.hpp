#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/resources.hpp>

namespace kith {

// What a call may use. Two callers share nothing but what they put here.
struct Setup {
  Catalogue plugins = {};
  Resources resources = {};
  std::uint64_t seed = 1;
};

}  // namespace kith
