// Picks an index for a network. One that learns from the others comes first, if it fits the budget. Otherwise a trial
// holds edges out, asks each index the user's own question, and counts the held-out edges in the answers.
#pragma once

#include <kith/detail/calibration.hpp>
#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/network.hpp>

#include <optional>

namespace kith {

struct Contender {
  // What its work grows with. One that learns has the parameters `missing` and `budget`, and gives log odds.
  enum class Work { paths, all_pairs, solve, learning };

  Spec spec;
  unsigned steps = 2;  // the length of the paths that it follows; 0 for a last resort, which follows none
  double effort = 1;   // for each unit of work, where resource allocation takes 1 for a path
  Work work = Work::paths;
  std::string needs = {};  // directed, weights, times or attributes
};

// From auto.txt in the installed folder. Contenders whose plugin will not load are left out.
std::vector<Contender> default_contenders(Catalogue& catalogue);

inline constexpr double usual_missing_share = 0.1;

// The best `count` pairs, overall or for each node.
struct Request {
  std::size_t count = 100;
  bool per_node = false;
  std::span<const Node> nodes = {};  // distinct; if there are any, only the pairs that touch these
  std::span<const Pair> excluded = {};
  double missing = usual_missing_share;  // the share of all links that are missing, or with times still to come
  // Seconds of one thread, as Kith counts work, and not as a clock does. 0 leaves it to the size of the network.
  double budget = 0;
  bool forecasts = true;  // if the network has times. A new node has no past to forecast from

  // The share of the edges in a period of the past, or 0.
  double period() const { return forecasts ? missing : 0; }
};

struct Choice {
  Spec spec;
  bool learns = false;
  std::string why_not_learning = {};    // empty if nothing that learns is installed
  std::vector<std::string> tried = {};  // by name
  std::vector<std::string> too_costly = {};
  double budget = 0, budget_for_more = 0;  // the second would let the cheapest of those be tried
  double missing = usual_missing_share;
  std::uint64_t held_out = 0;  // edges of the trial, over all rounds; 0 if there was none
  bool is_forecast = false;    // the newest edges were held out, and not random ones
  double chance = 0;           // that a pair picked at random is a link
  detail::Calibration calibration = {};

  // That a pair with this score is a link.
  double probability(double score) const;
};

// Contenders are tried in order, while the budget lasts. One that lists nothing wins only if all do.
Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources);

// "expect about 60 of these 100 rows to be...", for rows whose probabilities add up to `sum`.
std::string expectation(const Choice& choice, double sum, std::uint64_t rows);

}  // namespace kith
