// What `kith plugin check` asks of each kind of plugin.
#pragma once

#include <kith/runtime.hpp>

#include "isolation.hpp"

namespace kith::cli {

struct Subject {
  const Plugin& plugin;
  Resources resources;
  const Doing& doing;
};

struct Check {
  const char* name;
  // Returns a remark, or throws its finding.
  std::string (*run)(const Subject&);
};

std::span<const Check> index_checks();
std::span<const Check> metric_checks();
std::span<const Check> generator_checks();

// The defaults, with one parameter at a time at each end of its range, or at each of its choices. Points that the
// plugin's own `check` refuses are left out.
std::vector<Values> ends_of_ranges(const Plugin& plugin, const Values& defaults);

// " with k=2", or nothing.
std::string with_point(const Plugin& plugin, const Values& values);

// Runs `body`. Returns false if the plugin says that no value exists or that memory is short, as it may.
bool unless_declined(const std::function<void()>& body);

double seconds_for(const std::function<void()>& body);

}  // namespace kith::cli
