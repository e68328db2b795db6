// What is asked of each kind of plugin.
#pragma once

#include <kith/runtime.hpp>

#include "isolation.hpp"

namespace kith::conformance {

struct Subject {
  const Plugin& plugin;
  Resources resources;
  const Announce& announce;
  std::string& detail;  // shown if the check passes
};

struct Check {
  const char* name;
  void (*run)(const Subject&);  // throws the fault that it finds
};

std::vector<Check> index_checks();
std::vector<Check> metric_checks();
std::vector<Check> generator_checks();

// The defaults, with one parameter at a time at each end of its range, or at each of its choices. Points that the
// plugin's own `check` refuses are left out.
std::vector<Values> ends_of_ranges(const Plugin& plugin);

// Tests each of those points, or skips the check if there is none.
void at_ends_of_ranges(const Plugin& plugin, const std::function<void(const Values&)>& test);

// " with k=2", or nothing.
std::string with_point(const Plugin& plugin, const Values& values);

// Runs `body`. Returns false if the plugin says that no value exists or that memory is short, as it may.
bool unless_declined(const std::function<void()>& body);

double seconds_for(const std::function<void()>& body);

}  // namespace kith::conformance
