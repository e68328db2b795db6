// Runs a plugin's code in a child process, so that a crash or a hang is a finding.
#pragma once

#include <kith/runtime/resources.hpp>

#include <string>

namespace kith::cli {

// Says what the child is about to do, which a finding then names.
using Doing = std::function<void(const std::string&)>;

struct Verdict {
  bool passed;
  std::string detail;
};

// `check` passes by returning its remark, and fails by throwing. No other thread may be running.
Verdict isolated(const std::function<std::string(const Doing&)>& check, double seconds, const Resources& resources);

}  // namespace kith::cli
