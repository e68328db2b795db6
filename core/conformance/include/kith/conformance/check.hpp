// Tests plugins for the usual faults, and times them.
#pragma once

#include <kith/runtime/resources.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace kith::conformance {

enum class Status { passed, skipped, failed, timed_out };

struct Verdict {
  Status status;
  std::string detail;  // what was measured, why nothing was tested, or the fault and its remedy
};

struct Result {
  std::string plugin, check;
  Verdict verdict;
};

struct Options {
  std::vector<std::filesystem::path> plugin_folders;  // further folders, with the indices that a plugin calls
  double timeout;                                     // seconds for each check
  Resources resources;
  std::function<void(const std::string&)> on_start = {};  // is told of each check
};

// Runs every check of every plugin in these files, each in a child process, so no other thread may be running. Throws,
// before any check, if a file is missing or is not named libkith_NAME.so.
std::vector<Result> check_libraries(const std::vector<std::filesystem::path>& files, Options options);

}  // namespace kith::conformance
