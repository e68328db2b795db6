// Every command and option. Parsing, the help, the manual page and the shells' completion all come from this.
#pragma once

#include <CLI/CLI.hpp>

#include <map>
#include <set>

#include "arguments.hpp"

namespace kith::cli {

inline constexpr const char* general_heading = "Everywhere";
inline constexpr const char* reading_heading = "Reading a network";

struct Grammar {
  Grammar();

  Arguments given;  // filled in by parsing with `app`
  CLI::App app;
  std::map<const CLI::App*, std::string> examples;
  std::map<const CLI::Option*, std::vector<std::string>> choices;  // the values that completion offers
  std::set<const CLI::Option*> network_only;                       // an experiment has keys in place of these
};

// Without the hidden ones.
std::vector<const CLI::App*> commands_within(const CLI::App& command);

}  // namespace kith::cli
