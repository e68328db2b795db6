// The commands and their options as data, from which the manual page and the shells' completion are made.
#pragma once

#include <string>
#include <vector>

namespace kith::cli {

inline constexpr const char* general_group = "Everywhere";
inline constexpr const char* reading_group = "Reading a network";

struct OptionUsage {
  std::string name;   // "--top", or "NETWORK"
  std::string value;  // "N"; empty for a flag
  std::string help, group;

  bool is_positional() const { return !name.starts_with('-'); }
};

struct Usage {
  std::string name, help, example;
  std::vector<OptionUsage> options;
  std::vector<Usage> commands;
};

Usage usage();

}  // namespace kith::cli
