#pragma once

#include <kith/abi.h>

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
  std::string encoding = {};  // as iconv names it; empty for UTF-8
  unsigned names_side = 0;    // 1 or 2, if `names` is about one side of a bipartite network
  std::string weight = {};    // the column of weights, or "none"; empty for the file's own
  bool directed = false;
  std::filesystem::path attributes = {};  // a file about the nodes
  // What is not wanted is not kept, which saves time. Without `counts_repeats`, repeated rows alone make no weights.
  bool wants_weights = true, wants_times = true, counts_repeats = true;
  bool keeps_filtered = false;  // fills LoadedNetwork::filtered
  bool wants_hash = true;       // fills LoadedNetwork::hash

  // Wants only what these flags of an index ask for; see Plugin::edge_data_read.
  void want_only(std::uint32_t flags) {
    counts_repeats = wants_weights = (flags & KITH_WEIGHTS) != 0;
    wants_times = (flags & KITH_TIMES) != 0;
  }
  bool takes_names_as_written() const { return na.size() == 1 && na[0] == "none"; }
};

}  // namespace kith
