// Runs a plugin's code in a child process, so that a crash or a hang only fails one check.
#pragma once

#include <kith/conformance/check.hpp>

namespace kith::conformance {

// Says what the child is about to do, which a failure then names.
using Announce = std::function<void(const std::string&)>;

// Thrown by a check that had nothing to test.
struct Skipped {
  const char* reason;
};

// `check` passes by returning its detail, and fails by throwing.
Verdict isolated(const Options& options, const std::function<std::string(const Announce&)>& check);

}  // namespace kith::conformance
