// One reader for each format that is a table. Each lists nodes and pairs by name, and leaves numbering to the runtime.
#pragma once

#include "rows/sample.hpp"

namespace kith {

Listing read_edge_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_matrix(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_edge_index(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_sif(const Text& text, const ReadOptions& options, const Resources& resources);

// Whether the rows and the columns of a table have the same names.
bool is_labelled_matrix(const Sample& sample);

// An edge list that goes with `first`, as test edges do with training edges. `first` has settled the kinds of node.
Listing read_further_edges(const Text& text, const ReadOptions& options, const Resources& resources,
                           const Listing& first);

}  // namespace kith
