#pragma once

#include <string>
#include <vector>

#include "forms.hpp"

namespace stack {

// One sweep of another index. Each of its points is a feature.
struct Call {
  Form form;
  std::vector<std::string> specs;
  double memory_weight = 1;  // against the other calls
};

std::vector<Call> calls_within(const Scope& scope, kith::Graph given);

// "l3", "l3 along arcs".
std::string feature_name(Form form, const std::string& name);

// The specs of the indices whose best pairs are worth describing, parted by semicolons.
std::string proposers_within(const Scope& scope, kith::Graph given, bool three_steps);

// To two digits, whatever the locale.
std::string rounded(double value);

}  // namespace stack
