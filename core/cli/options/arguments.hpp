#pragma once

#include <kith/io/read.hpp>

namespace kith::cli {

inline constexpr const char* pairs_prefix = "--pairs-";

struct Arguments {
  std::string command;
  std::vector<std::string> inputs;  // what the command names without an option

  // Everywhere.
  unsigned threads = 0;
  unsigned vector_bits = 0;
  std::string memory, as;
  std::vector<std::filesystem::path> plugin_folders;
  bool quiet = false;

  ReadOptions reading, pair_reading;
  std::vector<std::filesystem::path> data_folders;
  std::string out, network;
  bool force = false, dry_run = false, fresh = false, explain = false, exclude_filtered = false;
  std::uint64_t seed = 1;
  std::vector<std::string> indices;
  std::uint64_t top = 100, per_node = 0;
  double missing = 0, budget = 0;  // 0 if they are not given
  std::string nodes, like;
  std::vector<std::string> exclude;

  // `split` on a network.
  unsigned folds = 0, repeats = 1, leave = 0;
  std::string test;
  bool keep_connected = false, splits_per_node = false;
  std::uint64_t negatives = 0;

  // `plugin`.
  std::string kind = "index";
  unsigned timeout = 20;
};

bool is_experiment_file(const std::filesystem::path& path);

// Returns nothing if it has printed the help or the version. Throws for bad usage.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

}  // namespace kith::cli
