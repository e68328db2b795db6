#pragma once

#include <kith/runtime/network.hpp>
#include <kith/runtime/setup.hpp>

namespace kith {

// The nodes are named 0, 1, 2...
Network generate(const Spec& generator, std::uint64_t seed, const Resources& resources);
// 'ws nodes=2000 rewire=0.25'.
Network generate(std::string_view spec, const Setup& setup = {});

}  // namespace kith
