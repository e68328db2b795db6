#include "calls.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace stack {
namespace {

// The best alpha falls as a network grows denser.
std::string normalised_lo(const Scope& scope) {
  return "lo alpha=" + rounded(0.5 / scope.mean_degree) + " degrees=0.5";
}
Call both_lo(const Scope& scope, Form form) {
  return {form, {normalised_lo(scope), "lo alpha=" + rounded(2 / scope.mean_degree)}, 12};
}

void add_two_kinds(const Scope& scope, Form form, std::vector<Call>& calls) {
  for (const char* const spec : {"l3", "rp3 first=1 second=0.25", "rp3 first=0.25 second=1", "lrw t=3"})
    calls.push_back({form, {spec}, 4});
  if (scope.five_steps) calls.back().specs.emplace_back("lrw t=5");
  if (scope.solves) calls.push_back(both_lo(scope, form));
}

void add_one_kind(const Scope& scope, std::vector<Call>& calls) {
  calls.insert(calls.end(), {{Form::plain, {"cn"}}, {Form::plain, {"ra"}}, {Form::plain, {"l3"}, 4}});
  if (scope.communities) calls.insert(calls.end(), {{Form::plain, {"ch"}}, {Form::plain, {"ch3"}}});
  calls.push_back({Form::plain, {"lrw t=2", "lrw t=3"}, 6});
  if (scope.five_steps) calls.back().specs.insert(calls.back().specs.end(), {"lrw t=4", "lrw t=5"});
  if (scope.solves) calls.push_back(both_lo(scope, Form::plain));
}

void add_edge_data(const std::string& parameter, bool two_kinds, std::vector<Call>& calls) {
  calls.push_back({Form::given, {"l3 " + parameter}, 6});
  if (!two_kinds)
    calls.insert(calls.end(), {{Form::given, {"cn " + parameter}, 3}, {Form::given, {"ra " + parameter}, 3}});
}

void add_attributes(const Scope& scope, std::vector<Call>& calls) {
  const std::string alike = "alike scaling=none steps=";
  calls.push_back({Form::plain, {alike + "0", alike + "1", alike + "2"}, 12});
  if (scope.principal_directions) calls.push_back({Form::reduced, {alike + "0", alike + "2", alike + "6"}, 12});
  if (!scope.nearest_by_attributes) return;
  calls.push_back({Form::joined, {"lrw t=2", "lrw t=3"}, 6});
  if (scope.five_steps) calls.back().specs.insert(calls.back().specs.end(), {"lrw t=4", "lrw t=6"});
}

}  // namespace

std::vector<Call> calls_within(const Scope& scope, kith::Graph given) {
  const bool two_kinds = has_two_kinds(given);
  std::vector<Call> calls;
  two_kinds ? add_two_kinds(scope, Form::plain, calls) : add_one_kind(scope, calls);
  if (scope.solves && scope.restarts())
    calls.insert(calls.end(), {{Form::plain, {"rwr c=0.85", "rwr c=0.98"}, 6}, {Form::plain, {"act"}, 3}});
  if (given.directed()) {
    add_two_kinds(scope, Form::sides, calls);
    for (const char* const spec : {"reciprocal", "ra via=any", "ra via=path", "ra via=out", "ra via=in", "cn via=path"})
      calls.push_back({Form::given, {spec}, 2});
  }
  if (scope.weights) add_edge_data("weight=1", two_kinds, calls);
  if (scope.times) add_edge_data("half_life=0.1", two_kinds, calls);
  if (scope.forecasts) add_edge_data("half_life=0.02", two_kinds, calls);
  if (scope.attributes) add_attributes(scope, calls);
  return calls;
}

std::string feature_name(Form form, const std::string& name) {
  const std::string unscaled = " scaling=none";  // they are balanced already
  const std::string rank = form == Form::reduced ? " rank=" + std::to_string(Attributes::rank) : "";
  if (const std::size_t place = name.find(unscaled); place != std::string::npos)
    return std::string(name).replace(place, unscaled.size(), rank);
  return name + (form == Form::sides ? " along arcs" : form == Form::joined ? " through attributes" : "");
}

std::string proposers_within(const Scope& scope, kith::Graph given, bool three_steps) {
  const bool two_kinds = has_two_kinds(given);
  std::string specs = two_kinds ? "rp3 second=0.67 target=0.3" : "ra";
  if (!two_kinds && three_steps) specs += "; rp3";
  if (scope.solves) specs += "; " + normalised_lo(scope);
  if (given.directed()) specs += "; reciprocal; ra via=path";
  if (scope.forecasts) specs += three_steps || two_kinds ? "; l3 half_life=0.05" : "; ra half_life=0.05";
  if (scope.nearest_by_attributes) specs += "; alike steps=1";
  return specs;
}

std::string rounded(double value) {
  std::array<char, 32> text{};
  const int digits = value < 100 ? 2 : 6;
  const double shown = value < 100 ? value : std::ceil(value);
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), shown, std::chars_format::general, digits).ptr};
}

}  // namespace stack
