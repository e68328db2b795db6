// Reads networks, and lists of pairs and nodes, from the files that users have. docs/formats.md has the rules.
#pragma once

#include <kith/io/question.hpp>
#include <kith/runtime/network.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kith {

struct ReadOptions {
  std::string format = {};                // empty: told from the contents
  std::string member = {};                // of an archive
  std::vector<std::string> columns = {};  // the two columns of nodes, by name or by position from 1
  std::optional<bool> header = {};        // whether a table's first row names its columns
  std::vector<std::string> where = {};    // conditions that a row must all meet, such as "combined_score>=700"
  std::string time = {};                  // the column of times, or "none"
  std::filesystem::path names = {};       // a table from ids to the names to use
  bool giant = false;
  bool bipartite = false;
  bool needs_times = false;
  // How a missing node is spelt; such rows are left out. {"none"} takes every name as it is written.
  std::vector<std::string> na = {};
  std::string encoding = {};    // as iconv names it; empty for UTF-8
  unsigned names_side = 0;      // 1 or 2, if `names` is about one side of a bipartite network
  bool wants_times = false;     // reads times if the file has any
  bool keeps_filtered = false;  // fills LoadedNetwork::filtered

  bool takes_names_as_written() const { return na.size() == 1 && na[0] == "none"; }
};

// The values that ReadOptions::format takes.
std::vector<std::string> format_names();

// Throws for options that no file could satisfy.
void check_options(const ReadOptions& options);

// What a file lists, before its nodes are numbered.
struct Listing {
  NamedPairs listed;
  std::vector<std::string> how;          // how the file was read, in phrases
  std::string hash;                      // XXH3-128 of the file, as `xxh128sum` prints it
  std::vector<std::string> doubts = {};  // what was read as written, and may not have been meant

  std::vector<std::string> node_columns = {};  // what a table's header calls the two
  bool merges_spellings = false;               // 1 and 1.0 are one node
  bool is_signed = false;                      // a further column gives each edge a sign
  bool sides_inferred = false;                 // it is bipartite, and neither the file nor an option said so
  // If a further column holds two truth values, the conditions that keep its true rows and its false ones.
  std::vector<std::string> truth_conditions = {};
  std::vector<std::string> sign_conditions = {};  // the same for a column of 1 and -1, or positive and negative
};

// Takes the nodes for one kind again, if Kith itself took them for two.
void forget_inferred_sides(Listing& listing);

// The path "-" is standard input. Throws a Question if the file has more than one sensible reading.
Listing read_listing(const std::filesystem::path& path, const ReadOptions& options, const Resources& resources);

// A line for each doubt. Each begins with `warning_prefix`.
std::vector<std::string> warnings_of(const Listing& listing, const std::filesystem::path& path);
inline constexpr std::string_view warning_prefix = "warning: ";

struct LoadedNetwork {
  Network network;
  std::string note;  // one line: how the file was read, and what was dropped
  std::string hash;
  std::vector<std::string> warnings;
  Edges filtered = {};  // the non-edges that the file lists, in rows that fail a condition
};

LoadedNetwork read_network(const std::filesystem::path& path, const ReadOptions& options = {},
                           const Resources& resources = {});
// The second half of read_network, for callers that add nodes to the listing first.
LoadedNetwork network_of(Listing listing, const std::filesystem::path& path, bool giant, const Resources& resources);

// "power" for "data/power.txt.gz" and for "out.power".
std::string network_name(const std::filesystem::path& path);

// "name" for most paths, "standard input" for "-".
std::string shown_path(const std::filesystem::path& path);

}  // namespace kith
