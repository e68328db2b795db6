// One reader for each format. They list nodes and pairs by name, and leave numbering to the runtime.
#pragma once

#include "../source.hpp"

namespace kith {

using Reader = Listing (*)(const Text&, const ReadOptions&, const Resources&);

Listing read_edge_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_list(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_adjacency_matrix(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_pajek(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_gml(const Text& text, const ReadOptions& options, const Resources& resources);
// GraphML or GEXF.
Listing read_xml(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matrix_market(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_metis(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matlab(const Text& text, const ReadOptions& options, const Resources& resources);

// An edge list with its lines, and with scores if they are asked for. See PairFile.
Listing read_pair_table(const Text& text, const std::optional<std::string>& scores, const Resources& resources);

// The name of the format that the text is in. Throws for formats that are known and not read.
std::string detect_format(const Text& text, const std::string& extension);

}  // namespace kith
