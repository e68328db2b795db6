#pragma once

#include <kith/io/read.hpp>

namespace kith {

// Renames the nodes as the table `options.names` says: ids in its first column, and names in its second.
void apply_names_file(Listing& listing, const ReadOptions& options, const Resources& resources);

}  // namespace kith
