#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/network.hpp>

namespace kith {

// The nodes are named 0, 1, 2...
Network generate(const Spec& generator, std::uint64_t seed, const Resources& resources);

}  // namespace kith
