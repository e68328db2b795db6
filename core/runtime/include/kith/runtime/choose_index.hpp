// Picks an index for a network by holding edges out, and seeing whose best predictions find them.
#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/network.hpp>

namespace kith {

struct Contender {
  Spec spec;
  unsigned steps = 2;  // the length of the paths that it follows
  double effort = 1;   // for each such path, where resource allocation takes 1
};

// From auto.txt in the installed folder. Contenders whose plugin will not load are left out.
std::vector<Contender> default_contenders(Catalogue& catalogue);

struct Request {
  std::size_t count;
  bool per_node;
};

struct Choice {
  Spec spec;
  std::vector<std::string> tried;       // by name
  std::vector<std::string> too_costly;  // for the budget
  std::uint64_t held_out = 0;           // edges, over all rounds; 0 if the network is too small for a trial
  double precision = 0;                 // the share of the trial's predictions, as requested, that were held-out edges
};

// The most steps along paths that all trials together may take, and that the chosen index may take afterwards.
inline constexpr double choice_budget = 4e9;

// The first contender that can predict anything is always tried; the others in order, while the budget lasts.
Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources);

}  // namespace kith
