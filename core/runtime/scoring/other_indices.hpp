#pragma once

#include <kith/abi.h>

namespace kith {

// The extension KITH_OTHER_INDICES, through which one index calls others.
const kith_other_indices* other_indices();

}  // namespace kith
