#pragma once

#include <kith/plugin.hpp>

inline constexpr std::array cutoff_parameter{
    kith::integer("k", kith::unset, "the cut-off, as in @100; @test is the number of test edges").at_least(1)};
