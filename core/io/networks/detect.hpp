#pragma once

#include "bytes/source.hpp"

namespace kith {

// The name of the format that the text is in. Throws for formats that are known and not read.
std::string detect_format(const Text& text, const std::string& extension);

}  // namespace kith
