// Reads networks, and lists of pairs and nodes, from the files that users have. docs/formats.md has the rules.
#pragma once

#include <kith/io/files.hpp>
#include <kith/io/listing.hpp>
#include <kith/io/question.hpp>
#include <kith/io/read_options.hpp>
#include <kith/runtime/network.hpp>

namespace kith {

// The values that ReadOptions::format takes.
std::vector<std::string> format_names();

// Throws for options that no file could satisfy.
void check_options(const ReadOptions& options);

// The path "-" is standard input. Throws a Question if the file has more than one sensible reading.
Listing read_listing(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources);

// The same for rows that a program holds, which `what` describes. Only the options that are not about a file apply.
Listing listing_of(NamedPairs rows, const std::string& what, const ReadOptions& options, const Resources& resources);

// A line for each doubt. Each begins with `warning_prefix`.
std::vector<std::string> warnings_of(const Listing& listing, const std::filesystem::path& path);
inline constexpr std::string_view warning_prefix = "warning: ";

struct LoadedNetwork {
  Network network;
  std::string note;  // one line: how the file was read, and what was dropped
  std::string hash;
  std::vector<std::string> warnings;
  EdgeList filtered = {};  // the non-edges that the file lists, in rows that fail a condition
  std::string attributes_hash = {};
};

LoadedNetwork read_network(const std::filesystem::path& path, const ReadOptions& options = {},
                           const Resources& resources = {});
// Takes the pairs out of a listing whose nodes are numbered.
EdgeList listed_edges(Listing& listing, Dropped& dropped, const Resources& resources);
// "; the file declares direction, which `directed` would keep", or nothing.
std::string describe_direction(const Listing& listing, Dropped dropped, std::uint64_t edges);
// The second half of read_network, for callers that add nodes to the listing first.
LoadedNetwork network_of(Listing listing, const std::filesystem::path& path, bool giant, const Resources& resources);

}  // namespace kith
