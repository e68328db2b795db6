#pragma once

#include <kith/experiment/experiment.hpp>

namespace kith {

// The split that these files list, and in `note` what they held. Throws if they overlap.
Split assemble_split(SplitListing read, const GivenSplit& files, std::string& note, const Resources& resources);

}  // namespace kith
