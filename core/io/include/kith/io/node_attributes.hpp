// Matching a file about the nodes with a network's own. docs/formats.md has the rules.
#pragma once

#include <kith/io/listing.hpp>
#include <kith/io/read_options.hpp>

namespace kith {

// Reads `options.attributes` into a listing whose nodes have their names. A node that only this file has joins it.
void join_attributes(Listing& listing, const ReadOptions& options, const Resources& resources);
// Gives the attributes that a listing has joined, if any, to the nodes that were numbered from it.
void attach_attributes(const Listing& listing, Nodes& nodes);
// Of the file that it has joined.
const std::string& attributes_hash(const Listing& listing);

struct NodeVectorFile {
  SparseRows rows;  // one for each node, for Nodes::set_attributes
  std::string note, hash;
};

// An embedding that was made elsewhere. Vectors of other nodes are left out.
NodeVectorFile read_node_vectors(const std::filesystem::path& path, const Nodes& nodes, const Resources& resources);

}  // namespace kith
