#pragma once

#include <kith/runtime/names.hpp>

namespace kith {

// Names are kept as given, so "Ann", "ANN" and "Ann." are three nodes. Returns a phrase that says so if there are any
// such, and else nothing.
std::optional<std::string> describe_lookalikes(const NameTable& names);

}  // namespace kith
