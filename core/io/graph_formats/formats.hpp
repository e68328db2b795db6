// One reader for each format. They list nodes and pairs by name, and leave numbering to the runtime.
#pragma once

#include "rows/sample.hpp"

namespace kith {

using Reader = Listing (*)(const Text&, const ReadOptions&, const Resources&);

Listing read_edge_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_matrix(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_edge_index(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_sif(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_pajek(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_gml(const Text& text, const ReadOptions& options, const Resources& resources);
// GraphML or GEXF.
Listing read_xml(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matrix_market(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_metis(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matlab(const Text& text, const ReadOptions& options, const Resources& resources);

// Whether the rows and the columns of a table have the same names.
bool is_labelled_matrix(const Sample& sample);

// An edge list that goes with `first`, as test edges do with training edges. `first` has settled the kinds of node.
Listing read_further_edges(const Text& text, const ReadOptions& options, const Resources& resources,
                           const Listing& first);

// The name of the format that the text is in. Throws for formats that are known and not read.
std::string detect_format(const Text& text, const std::string& extension);

}  // namespace kith
