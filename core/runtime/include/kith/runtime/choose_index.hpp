// Picks an index for a network by a trial: it holds edges out, asks each index the user's own question, and counts the
// held-out edges in the answers.
#pragma once

#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/network.hpp>

namespace kith {

struct Contender {
  Spec spec;
  unsigned steps = 2;  // the length of the paths that it follows; 0 for a last resort, which follows none
  double effort = 1;   // for each such path, where resource allocation takes 1
  bool needs_direction = false;
};

// From auto.txt in the installed folder. Contenders whose plugin will not load are left out.
std::vector<Contender> default_contenders(Catalogue& catalogue);

// The best `count` pairs, overall or for each node.
struct Request {
  std::size_t count;
  bool per_node;
  std::span<const Node> nodes = {};  // distinct; if there are any, only the pairs that touch these
  std::span<const Pair> excluded = {};
};

// The share of all links that is taken to be missing, or with times still to come.
inline constexpr double missing_share = 0.1;

struct Choice {
  Spec spec;
  std::vector<std::string> tried;       // by name
  std::vector<std::string> too_costly;  // for the budget
  std::uint64_t held_out = 0;           // edges, over all rounds; 0 if the network is too small for a trial
  bool is_forecast = false;             // the newest edges were held out, and not random ones
  double precision = 0;                 // the share of the answer's rows that are expected to be links
};

// The most steps along paths that all trials together may take, and that the chosen index may take afterwards. The
// first contender may take five times as many.
inline constexpr double choice_budget = 4e9;

// Contenders are tried in order, while the budget lasts. One that lists nothing wins only if all do.
Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources);

}  // namespace kith
