// One reader for each format that has a grammar of its own. Each lists nodes and pairs by name.
#pragma once

#include "bytes/source.hpp"

namespace kith {

Listing read_pajek(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_gml(const Text& text, const ReadOptions& options, const Resources& resources);
// GraphML or GEXF.
Listing read_xml(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matrix_market(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_metis(const Text& text, const ReadOptions& options, const Resources& resources);
Listing read_matlab(const Text& text, const ReadOptions& options, const Resources& resources);

}  // namespace kith
