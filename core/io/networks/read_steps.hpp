// The two halves of read_listing, for files that are joined in between.
#pragma once

#include <kith/io/read.hpp>

namespace kith {

// With the file's own ids. `first` is the listing that it goes with, if any.
Listing read_ids(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources,
                 const Listing* first = nullptr);
// Applies the files of names and of attributes, and notes the names that look alike.
void name_nodes(Listing& listing, const ReadOptions& options, const Resources& resources);

}  // namespace kith
